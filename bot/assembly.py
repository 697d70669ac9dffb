"""Wires the parts into a bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.ai.pool import AiPool
from bot.club import scorekeeper
from bot.club.moderation import Moderation
from bot.club.standings import Standings
from bot.coach.hints import Hints
from bot.coach.reviews import Reviews
from bot.config import Settings
from bot.contests import scoring
from bot.contests.contests import Contests
from bot.contests.tournaments import Tournaments
from bot.people import People
from bot.store import Store
from bot.store.database import Database
from bot.tables.hall import Hall
from bot.tasks import Tasks
from bot.ui.client import HeartsClient, now
from bot.ui.delivery.api import Api
from bot.ui.delivery.crowding import Crowding
from bot.ui.delivery.limiter import Limiter, Limits
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.tournament_boards import TournamentBoards
from bot.ui.faces import Faces
from bot.ui.request import Services
from bot.upgrade import upgrade

SCOREKEEPERS = (scorekeeper.keep_score, scoring.keep_score)


@asynccontextmanager
async def opened_store(path: Path) -> AsyncIterator[Store]:
    async with Database(path, upgrade) as database:
        yield Store(database)


@asynccontextmanager
async def assembled(
    settings: Settings,
    ai: AiPool,
    limits: Limits,
    rng: Random | None = None,
    *,
    is_offline: bool = False,
) -> AsyncIterator[HeartsClient]:
    """The whole bot, not yet connected to anything. An offline Discord has no install settings."""
    async with opened_store(settings.hearts_database) as store:
        api_url = str(settings.discord_api_url).rstrip("/") if settings.discord_api_url else None
        client = HeartsClient(api_url, manages_installs=not is_offline)
        hall = Hall(store, ai, now, settings.hearts_pace, SCOREKEEPERS, rng)
        standings, faces, tasks = Standings(store), Faces(), Tasks()
        client.api = Api(client, store.messages, Limiter(limits), Crowding(limits), tasks)
        hall.subscribe(publisher := Publisher(client.api, hall, standings, faces))
        hall.subscribe(tournaments := Tournaments(store, hall))
        hall.subscribe(hints := Hints(ai))
        boards = TournamentBoards(
            replace(client.api, addresses=store.tournament_messages), tournaments
        )
        tournaments.listeners.append(boards.show)
        client.services = Services(
            hall=hall,
            people=People(store, hall),
            standings=standings,
            servers=store.servers,
            contests=Contests(store, hall, ai),
            tournaments=tournaments,
            tournament_boards=boards,
            moderation=Moderation(store),
            hints=hints,
            reviews=Reviews(ai, hall, store),
            publisher=publisher,
            faces=faces,
            tasks=tasks,
            long_work=Tasks(),
            turn_seconds=settings.hearts_turn_seconds,
        )
        try:
            yield client
        finally:
            await client.stop_playing()

"""Opening a contest, each person's one try at it, and the score of that."""

import asyncio
from datetime import UTC, date, datetime, time, timedelta

from bot.ai.pool import AiPool
from bot.contests.par import LEVEL, SEAT, expert_margin
from bot.contests.scoring import compare
from bot.domain.contests import Contest, Decision, daily_name, day_of
from bot.domain.people import Person
from bot.domain.setup import ClockPolicy, Setup, Stakes
from bot.engine.rules import Rules
from bot.errors import Refusal
from bot.levels import Aim
from bot.locks import Locks
from bot.store import Store
from bot.tables.hall import Hall
from bot.tables.table import Table
from bot.tables.views import Revealed
from bot.tasks import Tasks

DAILY_RULES = Rules().changed(rounds=4)
GRACE_SECONDS = 30 * 60
"""The least that a try gets, however late it begins."""
LAST_ENTRY_SECONDS = 10


class AlreadyTried(Refusal):
    """Before they were forgotten."""


class ContestClosed(Refusal):
    pass


def embargo(contest: Contest) -> float:
    """When hands may be revealed, if nobody is playing. A try may be opening just as it closes."""
    return contest.closes_at + (GRACE_SECONDS if day_of(contest.name) else LAST_ENTRY_SECONDS)


class Contests:
    def __init__(self, store: Store, hall: Hall, ai: AiPool) -> None:
        self._store = store
        self._hall = hall
        self._ai = ai
        self._people = Locks()
        self._tasks = Tasks()
        self._expert_is_playing: set[str] = set()

    async def close(self) -> None:
        await self._tasks.close()

    def today(self) -> date:
        return datetime.fromtimestamp(self._hall.now(), UTC).date()

    async def named(self, name: str) -> Contest | None:
        return await self._store.contests.named(name)

    async def daily(self) -> Contest:
        """Today's, which opens when the first person asks for it."""
        day = self.today()
        if contest := await self.named(daily_name(day)):
            return contest
        midnight = datetime.combine(day + timedelta(1), time(), UTC).timestamp()
        await self._store.contests.create(
            contest := Contest(daily_name(day), DAILY_RULES, midnight)
        )
        return contest

    async def enter(self, contest: Contest, here: Person, in_private: Person) -> Table:
        """This person's table: the one that they have, or else a new one."""
        stored, user_id = self._store.contests, here.user_id
        async with self._people.of(user_id):
            table_id = await stored.table_tried(contest.name, user_id)
            if not table_id and await stored.tried_before_being_forgotten(contest.name, user_id):
                raise AlreadyTried
            if not table_id and self._hall.now() >= contest.closes_at:
                raise ContestClosed
            # First, or a kill could leave them playing for a board that will not list them.
            await self._put_on_board(contest, here)
            if table_id:
                await (table := await self._hall.table(table_id)).start_if_private()
            else:
                table = await self._hall.open(self._setup(contest), in_private)
        if contest.expert_margin is None and contest.name not in self._expert_is_playing:
            self._expert_is_playing.add(contest.name)
            self._tasks.start(self._let_expert_play(contest))
        return table

    async def days_finished(self, user_id: int) -> set[date]:
        return set(filter(None, map(day_of, await self._store.contests.finished_by(user_id))))

    async def beside_the_others(self, game: Revealed, round_number: int) -> list[Decision]:
        name, player = game.table.setup.deals, game.chair.player
        if not name or not player:
            return []
        lines = await self._store.contests.other_lines(name, round_number, player.id)
        return await asyncio.to_thread(
            compare, game.rounds[round_number - 1], game.chair.seat, lines
        )

    async def _put_on_board(self, contest: Contest, person: Person) -> None:
        store, guild_id = self._store, person.guild_id
        if guild_id and not await store.moderation.is_excluded(guild_id, person.user_id):
            player = await store.players.remember(person)
            await store.contests.enter(contest.name, player.id, guild_id)

    def _setup(self, contest: Contest) -> Setup:
        seconds = max(contest.closes_at - self._hall.now(), GRACE_SECONDS)
        return Setup(
            contest.rules,
            LEVEL,
            Stakes.CONTEST,
            clock=ClockPolicy(game_seconds=seconds),
            aim=Aim.POINTS,
            deals=contest.name,
            seating=(SEAT,),
            embargo=embargo(contest),
        )

    async def _let_expert_play(self, contest: Contest) -> None:
        try:
            secret = await self._store.contests.secret(contest.name)
            score = await expert_margin(self._ai, contest.rules, secret)
            await self._store.contests.save_expert_margin(contest.name, score)
        finally:
            self._expert_is_playing.discard(contest.name)


def streak(finished: set[date], day: date) -> int:
    """Days in a row with a finished daily. It stands until `day` is over.

    >>> streak({date(2026, 1, 1), date(2026, 1, 2)}, date(2026, 1, 3))
    2
    """
    latest = day if day in finished else day - timedelta(1)
    length = 0
    while latest - timedelta(length) in finished:
        length += 1
    return length

"""The daily: the same four deals for everyone, and the expert's score on them to beat."""

from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from typing import TYPE_CHECKING

from bot.ai.thinker import Thinker
from bot.engine.game import Game
from bot.engine.round import Move
from bot.engine.rules import Rules
from bot.levels import Level
from bot.store.players import User
from bot.store.tables import Kind, Setup
from bot.tables.dealing import DAILY_SEAT, daily_hands
from bot.tables.hall import Hall
from bot.tables.locks import Locks
from bot.tables.outcome import margin
from bot.tables.table import Table
from bot.tasks import Tasks

if TYPE_CHECKING:
    from bot.ai.mind import Mind

DAILY = Setup(Rules().changed(rounds=4), Level.HARD, Kind.DAILY)


class DailyGames:
    def __init__(self, hall: Hall, thinker: Thinker) -> None:
        self._hall = hall
        self._thinker = thinker
        self._people = Locks()
        self._tasks = Tasks()
        self._expert_is_playing: set[date] = set()

    def today(self) -> date:
        return datetime.fromtimestamp(self._hall.now(), UTC).date()

    async def enter(self, user: User, guild_id: int | None) -> Table:
        """Today's table for this person: the one that they have, or else a new one."""
        store, day = self._hall.store, self.today()
        async with self._people.of(user.discord_id):
            daily = await store.dailies.of(day)
            player = await store.players.remember(user)
            if table_id := await store.dailies.table_tried(day, player.id):
                table = await self._hall.table(table_id)
                await table.start_if_private()
            else:
                table = await self._hall.open(replace(DAILY, day=day), user)
        if guild_id:
            await store.dailies.enter(day, player.id, guild_id)
        if daily.expert_margin is None and day not in self._expert_is_playing:
            self._expert_is_playing.add(day)
            self._tasks.start(self._let_expert_play(day, daily.secret))
        return table

    async def close(self) -> None:
        await self._tasks.close()

    async def _let_expert_play(self, day: date, secret: str) -> None:
        try:
            game = Game(DAILY.rules)
            while not game.is_over:
                if game.current:
                    game = game.after(await self._thinker.study(partial(self._move, game)))
                else:
                    game = game.deal(daily_hands(secret, len(game.finished) + 1))
            await self._hall.store.dailies.save_expert_margin(day, margin(game.totals, DAILY_SEAT))
        finally:
            self._expert_is_playing.discard(day)

    def _move(self, game: Game, mind: "Mind") -> Move:
        view = game.latest.view(game.latest.public.to_move[0])
        level = Level.EXPERT if view.seat == DAILY_SEAT else DAILY.level
        # The daily is ranked by points, so the expert is not told who is ahead or how long is left.
        fresh = replace(view.public, rules=Rules(), number=1, scores=(0, 0, 0, 0))
        choice = mind.choose(replace(view, public=fresh), level, 0, self._thinker.rollouts)
        return Move(view.seat, choice)

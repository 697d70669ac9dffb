"""A tournament's life: opened in a channel, closed by the clock or by hand, and then over."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.contests.contests import GRACE_SECONDS, embargo
from bot.domain.contests import Progress, Tournament, tournament_number
from bot.domain.people import Person
from bot.domain.standings import BoardQuery, Measure
from bot.engine.rules import Rules
from bot.errors import Refusal, StorageError
from bot.locks import Locks
from bot.store import Store
from bot.tables.hall import Hall
from bot.tables.refusals import TableClosed
from bot.tables.table import Table
from bot.tasks import Tasks

log = logging.getLogger(__name__)

MOST_OPEN = 5
RETRY_SECONDS = 30


@dataclass
class TooManyTournaments(Refusal):
    limit: int


class NoSuchTournament(Refusal):
    pass


class Tournaments:
    """It follows the hall as a subscriber, to hear of each try that ends."""

    def __init__(self, store: Store, hall: Hall) -> None:
        self.listeners: list[Callable[[Progress, bool], Awaitable[None]]] = []
        """Also told whether anything has changed, which after a restart it may not have."""
        self._store = store
        self._hall = hall
        self._tasks = Tasks()
        self._servers, self._one_look_at_a_time = Locks(), Locks()
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._resumed_at = 0.0

    async def resume(self) -> None:
        self._resumed_at = self._hall.now()
        for number in await self._store.tournaments.unannounced():
            self._tasks.start(self._look_at(number, has_changed=False))

    async def close(self) -> None:
        await self._tasks.close()

    async def open(
        self, opener: Person, channel_id: int, rules: Rules, seconds: float, language: str
    ) -> Progress:
        assert opener.guild_id
        stored, now = self._store.tournaments, self._hall.now()
        async with self._servers.of(opener.guild_id):
            if await stored.count_open(opener.guild_id, now) >= MOST_OPEN:
                raise TooManyTournaments(MOST_OPEN)
            player = await self._store.players.remember(opener)
            number = await stored.create(
                opener.guild_id, channel_id, player.id, rules, now + seconds, language
            )
        self._look_in(seconds, number)
        return await self._progress(await self.numbered(number, opener.guild_id), is_over=False)

    async def numbered(self, number: int, guild_id: int | None) -> Tournament:
        tournament = await self._store.tournaments.numbered(number)
        if not tournament or tournament.guild_id != guild_id:
            raise NoSuchTournament
        return tournament

    async def end_early(self, tournament: Tournament) -> None:
        now = self._hall.now()
        if now < tournament.contest.closes_at:
            sealed_until = embargo(tournament.contest._replace(closes_at=now))
            await self._store.tournaments.close_early(tournament, now, sealed_until)
            self._tasks.start(self._look_at(tournament.number))

    async def standings_changed(self, guild_id: int) -> None:
        for number in await self._store.tournaments.unannounced(guild_id):
            self._tasks.start(self._look_at(number))

    async def mark_announced(self, number: int) -> None:
        async with self._one_look_at_a_time.of(number):
            await self._store.tournaments.mark_announced(number)

    def table_changed(self, table: Table) -> None:
        if (number := tournament_number(table.setup.deals)) and table.overview().outcome:
            self._tasks.start(self._look_at(number))

    def is_behind(self, table: Table) -> bool:
        return False  # every open tournament is looked at again after a restart

    def table_put_away(self, table: Table) -> None:
        pass

    def _look_in(self, seconds: float, number: int) -> None:
        if timer := self._timers.get(number):
            timer.cancel()
        self._timers[number] = self._tasks.start_in(seconds, partial(self._look_at, number))

    async def _look_at(self, number: int, *, has_changed: bool = True) -> None:
        async with self._one_look_at_a_time.of(number):
            try:
                tournament = await self._store.tournaments.numbered(number)
                if tournament and not tournament.is_announced:
                    is_over = await self._wait_for_the_end(tournament)
                    progress = await self._progress(tournament, is_over=is_over)
                    for listener in self.listeners:
                        await listener(progress, has_changed or is_over)
            except StorageError as error:
                log.error("Tournament %d will be looked at again: %s", number, error)
                self._look_in(RETRY_SECONDS, number)

    async def _wait_for_the_end(self, tournament: Tournament) -> bool:
        """Returns true if it is over. Otherwise, sees to it that it will be looked at again."""
        contest, now = tournament.contest, self._hall.now()
        if now < embargo(contest):
            next_step = contest.closes_at if now < contest.closes_at else embargo(contest)
            self._look_in(next_step - now, tournament.number)
            return False
        running = await self._store.tables.open_on(contest.name)
        if running and tournament.ended_early:
            # Their own clocks were set for the first closing time. A restart gives the grace again.
            if (left := max(contest.closes_at, self._resumed_at) + GRACE_SECONDS - now) > 0:
                self._look_in(left, tournament.number)
                return False
            for table_id in running:
                with suppress(TableClosed):
                    await (await self._hall.table(table_id)).call_off()
        if not running:
            self._timers.pop(tournament.number, None)
        return not running

    async def _progress(self, tournament: Tournament, *, is_over: bool) -> Progress:
        contest, stored = tournament.contest, self._store.tournaments
        query = BoardQuery(
            tournament.guild_id, contest.rules.mode, Measure.DAILY, contest=contest.name
        )
        standings = await self._store.rankings.page(query, 1, viewer_id=0)
        is_open = self._hall.now() < contest.closes_at
        if not is_over:
            return Progress(tournament, standings, is_open)
        best, worst = [await stored.extremes(tournament, best=best) for best in (True, False)]
        return Progress(tournament, standings, is_open, list(zip(best, worst, strict=True)))

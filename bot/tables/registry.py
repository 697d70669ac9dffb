"""Which tables are in memory: loading them on demand, and putting the idle ones away."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol
from weakref import WeakValueDictionary

from bot.errors import StorageError
from bot.tables import refusals
from bot.tables.clock import steady_time
from bot.tables.ledger import Surroundings
from bot.tables.table import Table
from bot.tables.transitions import restore

log = logging.getLogger(__name__)

IDLE_SECONDS = 15 * 60
SWEEP_SECONDS = 4 * 60
MOST_LOST = 0.03
"""Of the time to the nearest deadline."""
BROWSING_SECONDS = 60
"""A finished game is held in memory for this long, since whoever looks at it turns its pages."""
SHORT_LOG = 50
"""Replaying this many events takes less time than handing them to a thread."""


class Subscriber(Protocol):
    """Whoever shows tables, or otherwise follows them."""

    def table_changed(self, table: Table) -> None:
        """Also called after a restart, for each table that was at work."""

    def is_behind(self, table: Table) -> bool:
        """Whether it has yet to pass on a change. If so the table stays, also over a restart."""

    def table_put_away(self, table: Table) -> None:
        """Time to let go of it."""


class Registry:
    def __init__(self, around: Surroundings) -> None:
        self.subscribers: list[Subscriber] = []
        self._around = around
        # Whoever still holds a table keeps it here, so there is never a second copy of it.
        self.loaded: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._awake: dict[Table, float] = {}
        """When each was last wanted."""
        self._next_sweep: asyncio.TimerHandle | None = None

    async def table(self, table_id: int) -> Table:
        table = self.loaded.get(table_id) or await self._load(table_id)
        if table not in self._awake and table.overview().outcome is None:
            self._keep_awake(table)
            table.wake()
        return table

    async def readable(self, table_ids: Iterable[int]) -> list[Table]:
        tables = []
        for table_id in table_ids:
            with suppress(refusals.UnreadableTable):
                tables.append(await self.table(table_id))
        return tables

    def announce(self, table: Table) -> None:
        self._keep_awake(table)
        for subscriber in self.subscribers:
            subscriber.table_changed(table)

    def wake_all(self, with_full_clocks: bool) -> None:
        for table in list(self._awake):
            table.wake(with_full_clocks=with_full_clocks)

    async def resume(self, table_ids: Iterable[int]) -> None:
        for table_id in table_ids:
            try:
                self.announce(table := await self.table(table_id))
                await table.start_if_private()
            except (refusals.UnreadableTable, StorageError) as error:
                log.error("Table %d was not resumed (%s)", table_id, type(error).__name__)

    def sweep_in(self, seconds: float) -> None:
        if self._next_sweep:
            self._next_sweep.cancel()
        self._next_sweep = self._around.tasks.start_in(seconds, self._sweep)

    async def _sweep(self) -> None:
        """Save the play clock, wake the tables whose deadlines are near, and put idle ones away."""
        waking, now = self._around.store.waking, self._around.clock.now()
        self.sweep_in(SWEEP_SECONDS)
        await waking.save_play_time(now)
        await self.readable(await waking.wake_those_due(now + 2 * SWEEP_SECONDS))
        idle = [table for table, at in self._awake.items() if at < steady_time() - IDLE_SECONDS]
        for table in idle:
            await self.finish_with(table)
        await self._put_away(idle)
        next_due = await waking.next_due()
        if not self._awake:
            # A kill loses the play time since the last sweep, which puts each deadline off.
            self.sweep_in(max(SWEEP_SECONDS, MOST_LOST * (next_due - now)))

    async def finish_with(self, table: Table) -> None:
        """Let go of it for good, if it has ended and every subscriber has passed that on."""
        if table in self._awake and table.overview().outcome and self._is_passed_on(table):
            await self._around.store.waking.finish_with(table.id)
            self._let_go(table)

    def stop_timers(self) -> None:
        for table in self._awake:
            table.sleep()

    async def put_all_away(self) -> None:
        await self._put_away(list(self._awake))

    async def _put_away(self, tables: list[Table]) -> None:
        far = self._around.clock.now() + IDLE_SECONDS
        rests = {table: table.rest() for table in tables if self._is_passed_on(table)}
        resting = {table: rest for table, rest in rests.items() if rest and rest.wake_at > far}
        if not resting:
            return
        # Let go first. A move that comes meanwhile is written after this, and so undoes it.
        for table in resting:
            self._let_go(table)
        try:
            await self._around.store.waking.put_away(resting.values())
        except StorageError:
            await self.readable([table.id for table in resting])
            raise

    def _keep_awake(self, table: Table) -> None:
        if not self._awake:
            self.sweep_in(SWEEP_SECONDS)
        self._awake[table] = steady_time()

    def _is_passed_on(self, table: Table) -> bool:
        return not any(subscriber.is_behind(table) for subscriber in self.subscribers)

    def _let_go(self, table: Table) -> None:
        self._awake.pop(table, None)
        table.sleep()
        for subscriber in self.subscribers:
            subscriber.table_put_away(table)

    async def _load(self, table_id: int) -> Table:
        try:
            if not (saved := await self._around.store.tables.load(table_id)):
                raise refusals.NoSuchTable
            is_short = len(saved.log) <= SHORT_LOG
            state = restore(saved) if is_short else await asyncio.to_thread(restore, saved)
            table = Table(saved, state, self._around, self.announce)
        except refusals.NoSuchTable, StorageError:
            raise
        except Exception as error:
            # The message could name a card that is still hidden.
            log.error("Table %d has an unreadable log (%s)", table_id, type(error).__name__)
            raise refusals.UnreadableTable from None
        if state.ending and not is_short:
            asyncio.get_running_loop().call_later(BROWSING_SECONDS, lambda: table)
        return self.loaded.setdefault(table_id, table)

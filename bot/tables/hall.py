"""All the tables: opening them, finding them, and keeping only the busy ones in memory."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from bot.ai.thinker import Thinker
from bot.engine.laws import Seat
from bot.errors import Refusal
from bot.store import Store
from bot.store.database import StorageError
from bot.store.players import Player, User
from bot.store.tables import Setup
from bot.tables.locks import Locks
from bot.tables.schedule import Job
from bot.tables.table import Surroundings, Table
from bot.tables.timekeeper import Timekeeper
from bot.tasks import Tasks

log = logging.getLogger(__name__)

MAX_OPEN_TABLES = 10
IDLE_SECONDS = 15 * 60
SWEEP_SECONDS = 60


class ChannelHeld(Refusal):
    def __init__(self, holder: Table) -> None:
        super().__init__("This channel already has a table.")
        self.holder = holder


class UnreadableTable(Refusal):
    def __init__(self) -> None:
        super().__init__("That table's record cannot be read. `/hearts start` opens a new one.")


class Hall:
    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        now: Callable[[], float],
        pace: float,
        rng: Random | None = None,
    ) -> None:
        self.store = store
        self.now = now
        self.on_change: Callable[[Table], None] = lambda table: None
        self.on_idle: Callable[[Table], None] = lambda table: None
        self._around = Surroundings(store, now, rng or SystemRandom(), pace, self._announce)
        self._tasks = Tasks()
        self._timekeeper = Timekeeper(thinker, now, self.table, self._tasks)
        self._busy: dict[int, Table] = {}
        # Whoever still holds a table keeps it here, so there is never a second copy of it.
        self._loaded: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._channels, self._people = Locks(), Locks()

    @property
    def tables_in_memory(self) -> int:
        return len(self._loaded)

    async def resume(self) -> None:
        """Wake, in the background, the tables that were running when the bot last stopped."""
        table_ids = await self.store.tables.unannounced()
        self._tasks.start(self._wake(table_ids))
        self._tasks.start(self._sweep())

    async def close(self) -> None:
        await self._tasks.close()
        self._timekeeper.close()

    async def table(self, table_id: int) -> Table:
        if table := self._loaded.get(table_id):
            return table
        try:
            saved = await self.store.tables.load(table_id)
            if not saved:
                raise Refusal("That table does not exist. `/hearts start` opens a new one.")
            day = saved.setup.day
            secret = (await self.store.dailies.of(day)).secret if day else None
            table = self._loaded.get(table_id) or Table(saved, self._around, secret)
        except (Refusal, StorageError):
            raise
        except Exception as error:
            # The message could name a card that is still hidden.
            log.error("Table %d has an unreadable log (%s)", table_id, type(error).__name__)
            raise UnreadableTable from None
        self._loaded[table_id] = table
        return table

    async def in_channel(self, channel_id: int) -> Table | None:
        table_id = await self.store.tables.holding(channel_id)
        return next(iter(await self.readable([table_id] if table_id else [])), None)

    async def of(self, discord_id: int) -> list[Table]:
        """The open tables where this person has a seat."""
        tables = await self.readable(await self.store.tables.open_for(discord_id))
        return [table for table in tables if table.state.is_playing(discord_id)]

    async def readable(self, table_ids: list[int]) -> list[Table]:
        tables = []
        for table_id in table_ids:
            with suppress(UnreadableTable):
                tables.append(await self.table(table_id))
        return tables

    async def open(self, setup: Setup, user: User) -> Table:
        """A lobby in the setup's channel. Without a channel, a game against the AI at once."""
        async with self._channels.of(setup.channel_id), self._people.of(user.discord_id):
            holder = await self.in_channel(setup.channel_id) if setup.channel_id else None
            if holder and not _gives_way(holder, user):
                raise ChannelHeld(holder)
            player = await self._admit(user)
            if holder:
                await holder.lose_channel(call_off=False)
            table = await self.table(await self.store.tables.create(setup, player, self.now()))
        log.info("Table %d opened (%s, %s)", table.id, setup.rules.mode, setup.kind)
        self._announce(table)
        await table.start_if_private()
        return table

    async def join(self, table: Table, user: User) -> None:
        async with self._people.of(user.discord_id):
            await table.join(await self._admit(user))

    def start_clock(self, table: Table, seat: Seat, moves: int, at: float) -> None:
        """This seat's hand has been sent, or cannot be."""
        turn = table.turns.get(seat)
        if turn and turn.moves == moves and turn.sent_at is None:
            turn.sent_at = at
            self._timekeeper.watch(table)

    async def forget(self, discord_id: int) -> None:
        async with self._people.of(discord_id):
            for table in await self.of(discord_id):
                await (table.leave_lobby if table.state.in_lobby else table.leave)(discord_id)
            await self.store.players.forget(discord_id)
            for table in list(self._loaded.values()):
                await table.forget(discord_id)

    async def _admit(self, user: User) -> Player:
        if len(await self.of(user.discord_id)) >= MAX_OPEN_TABLES:
            raise Refusal(
                f"You are at {MAX_OPEN_TABLES} tables, which is the limit."
                " Finish one, or `/hearts leave` it, first."
            )
        return await self.store.players.remember(user)

    def _announce(self, table: Table) -> None:
        if table.state.ending:
            self._busy.pop(table.id, None)
        else:
            self._busy[table.id] = table
        self._timekeeper.watch(table)
        if not table.announced:
            self.on_change(table)

    async def _wake(self, table_ids: list[int]) -> None:
        for table_id in table_ids:
            try:
                table = await self.table(table_id)
                self._announce(table)
                await table.start_if_private()
            except (Refusal, StorageError) as error:
                log.error("Table %d was not resumed: %s", table_id, error)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self._let_idle_tables_go()

    def _let_idle_tables_go(self) -> None:
        for table in list(self._busy.values()):
            only_expiry_is_due = (due := table.due) and due.job is Job.EXPIRE
            if only_expiry_is_due and table.touched_at < self.now() - IDLE_SECONDS:
                self.on_idle(self._busy.pop(table.id))


def _gives_way(holder: Table, newcomer: User) -> bool:
    state = holder.state
    someone_elses_solo = len(state.humans) == 1 and not state.is_playing(newcomer.discord_id)
    return bool(state.ending) or state.is_paused or someone_elses_solo

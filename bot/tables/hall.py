"""All the tables: opening them, finding them, and what holds across them."""

import logging
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from random import Random, SystemRandom

from bot.ai.pool import AiPool
from bot.domain.people import Person, Player
from bot.domain.setup import Setup
from bot.engine.round import Round
from bot.errors import StorageError
from bot.locks import Locks
from bot.store import Store
from bot.tables import refusals
from bot.tables.clock import PlayClock
from bot.tables.ledger import Scorekeeper, Surroundings
from bot.tables.registry import Registry, Subscriber
from bot.tables.table import Table
from bot.tasks import Tasks

log = logging.getLogger(__name__)

MAX_OPEN_TABLES = 10
STORAGE_RETRY_SECONDS = 8


class Hall:
    def __init__(
        self,
        store: Store,
        ai: AiPool,
        time_of_day: Callable[[], float],
        pace: float,
        scorekeepers: Sequence[Scorekeeper] = (),
        rng: Random | None = None,
    ) -> None:
        self.now = time_of_day
        self._store = store
        self._tasks = Tasks()
        self._clock = PlayClock(time_of_day, lambda was_long: self._tables.wake_all(was_long))
        self._tables: Registry = Registry(
            Surroundings(
                *(store, ai, self._clock, self._tasks, rng or SystemRandom(), pace, scorekeepers),
                on_storage_error=self._suspect_storage,
            )
        )
        self._channels, self._people = Locks(), Locks()
        self._is_checking_storage = False
        self._is_open = False

    # Whoever runs it

    def subscribe(self, subscriber: Subscriber) -> None:
        self._tables.subscribers.append(subscriber)

    async def resume(self) -> None:
        """Wake, in the background, the tables that were at work when the bot last stopped."""
        self._clock.set(await self._store.waking.play_time())
        self._is_open = True
        self._tasks.start(self._tables.resume(await self._store.waking.interrupted()))
        self._tables.sweep_in(0)

    async def stop_playing(self) -> None:
        await self._tasks.close()
        self._tables.stop_timers()

    async def close(self) -> None:
        """Once the subscribers have had time to catch up."""
        await self.stop_playing()
        if self._is_open:
            self._is_open = False
            with suppress(StorageError):  # then the next start takes it for a kill
                await self._store.waking.save_play_time(self._clock.now())
                await self._tables.put_all_away()

    def outage_began(self, cause: Hashable) -> None:
        """Players cannot move, so no clock runs until this has ended."""
        self._clock.stop(cause)

    def outage_ended(self, cause: Hashable) -> None:
        self._clock.start(cause)

    async def finish_with(self, table: Table) -> None:
        await self._tables.finish_with(table)

    @property
    def tables_in_memory(self) -> int:
        return len(self._tables.loaded)

    async def count_open(self) -> int:
        return await self._store.tables.count_open()

    # Finding tables

    async def table(self, table_id: int) -> Table:
        return await self._tables.table(table_id)

    async def in_channel(self, channel_id: int | None) -> Table | None:
        table_ids = await self._store.tables.holding(channel_id) if channel_id else []
        return next(iter(await self._tables.readable(table_ids)), None)

    async def channels_held(self, guild_id: int) -> list[int]:
        return await self._store.tables.channels_held(guild_id)

    async def following(self, table_id: int) -> list[Table]:
        """The open tables that play this one's game again."""
        return await self._tables.readable(await self._store.tables.open_following(table_id))

    async def of(self, user_id: int) -> list[Table]:
        """The open tables where this person has a seat."""
        tables = await self._tables.readable(await self._store.tables.open_for(user_id))
        return [table for table in tables if table.is_playing(user_id)]

    async def in_the_way(self, channel_id: int | None, user_id: int) -> Table | None:
        """The table that holds this channel, unless it would give it up to this person."""
        holder = await self.in_channel(channel_id)
        return None if not holder or _gives_way(holder, user_id) else holder

    # Sitting down

    async def open(self, setup: Setup, person: Person, position: Round | None = None) -> Table:
        """A lobby in the setup's channel. Without a channel, a game against the AI at once, which
        may begin at a `position`."""
        channel_id = setup.place.channel_id if setup.holds_channel else None
        async with self._channels.of(channel_id), self._people.of(person.user_id):
            await self._check_has_room(person)
            await self._clear_channel(channel_id, person.user_id)
            player = await self._store.players.remember(person)
            table_id = await self._store.tables.create(setup, player, self.now(), self._clock.now())
        log.info("Table %d opened (%s, %s)", table_id, setup.rules.mode, setup.stakes)
        self._tables.announce(table := await self.table(table_id))
        await table.start_if_private(position)
        return table

    async def join(self, table: Table, person: Person) -> None:
        async with self._people.of(person.user_id):
            await table.join(await self._admit(person))

    async def change_setup(self, table: Table, user_id: int, setup: Setup) -> None:
        """A slow lobby that becomes a live one has to take its channel."""
        takes_channel = setup.holds_channel and not table.overview().holds_channel
        channel_id = setup.place.channel_id if takes_channel else None
        async with self._channels.of(channel_id):
            table.check_is_opener(user_id)
            await self._clear_channel(channel_id, user_id)
            await table.change_setup(user_id, setup)

    async def ask_for_seat(self, table: Table, person: Person) -> None:
        async with self._people.of(person.user_id):
            await table.ask_for_seat(await self._admit(person))

    async def person_changed(self, user_id: int) -> None:
        """Their name or their preferences have, in the store."""
        for table in await self.of(user_id):
            await table.reload_players()

    async def forget(self, user_id: int) -> None:
        async with self._people.of(user_id):
            tables = await self._tables.readable(await self._store.tables.open_for(user_id))
            for table in tables:
                await table.withdraw(user_id)
            await self._store.erasure.forget(user_id, self.now())
            for table in list(self._tables.loaded.values()):
                if table.knows(user_id):
                    await table.reload_players()

    async def _clear_channel(self, channel_id: int | None, user_id: int) -> None:
        if holder := await self.in_channel(channel_id):
            if not _gives_way(holder, user_id):
                raise refusals.ChannelHeld(holder.id)
            await holder.give_up_channel()

    async def _check_has_room(self, person: Person) -> None:
        if len(await self.of(person.user_id)) >= MAX_OPEN_TABLES:
            raise refusals.TooManyTables(MAX_OPEN_TABLES)

    async def _admit(self, person: Person) -> Player:
        await self._check_has_room(person)
        return await self._store.players.remember(person)

    # Keeping time

    def _suspect_storage(self) -> None:
        if not self._is_checking_storage:
            self._is_checking_storage = True
            self._tasks.start(self._check_storage())

    async def _check_storage(self) -> None:
        """One table's failed write is an outage only if any other write would fail too."""
        try:
            await self._store.waking.save_play_time(self._clock.now())
        except StorageError:
            self.outage_began(StorageError)
            self._tasks.start_in(STORAGE_RETRY_SECONDS, self._check_storage)
        else:
            self._is_checking_storage = False
            self.outage_ended(StorageError)


def _gives_way(holder: Table, user_id: int) -> bool:
    table = holder.overview()
    is_anothers_solo = len(table.humans) == 1 and not holder.is_playing(user_id)
    return bool(table.outcome) or table.is_paused or is_anothers_solo

"""The one path by which a table changes: onto the disk first, and only then into its state."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from random import Random

from bot.ai.pool import AiPool
from bot.domain.outcome import Outcome
from bot.domain.people import Player
from bot.domain.setup import Setup
from bot.engine.game import Game
from bot.engine.round import Round
from bot.errors import StorageError
from bot.store import Store
from bot.store import tables as stored
from bot.store.database import Transaction
from bot.store.log import LogEntry, insert_entries
from bot.store.tables import SavedSeat, SavedTable
from bot.tables import events
from bot.tables.clock import PlayClock
from bot.tables.dealing import hands_for, setting_out
from bot.tables.events import Event
from bot.tables.lobby import Lobby, draw_seats
from bot.tables.outcome import ending_reached, outcome
from bot.tables.state import TableState
from bot.tables.transitions import after
from bot.tasks import Tasks

type Scorekeeper = Callable[[Transaction, Outcome], Awaitable[None]]
"""Called inside the transaction that ends a game. If it fails, the game has not ended."""


@dataclass(frozen=True)
class Surroundings:
    """What every table needs from outside."""

    store: Store
    ai: AiPool
    clock: PlayClock
    tasks: Tasks
    rng: Random
    pace: float
    scorekeepers: Sequence[Scorekeeper]
    on_storage_error: Callable[[], None]


class Ledger:
    """Hold `lock` from reading the state until the change that follows from it is made."""

    def __init__(self, saved: SavedTable, state: TableState, around: Surroundings) -> None:
        self.table_id = saved.id
        self.state = state
        self.holds_channel = saved.holds_channel
        self.lock = asyncio.Lock()
        self._secret = saved.secret
        self._around = around

    def next_deal(self, state: TableState) -> events.Dealt:
        number = len(state.game.finished) + 1
        return events.Dealt(hands_for(state.setup.rules, number, self._secret, self._around.rng))

    async def commit(self, event: Event, newcomer: Player | None = None) -> None:
        """Raises `IllegalMove` or `StorageError`, and then nothing has changed."""
        before = self.state.knowing([newcomer]) if newcomer else self.state
        state, log = self._logged(before, event)
        if not state.ending and (ending := ending_reached(state)):
            state, last = self._logged(state, events.Ended(ending))
            log += last
        if state.ending or state.request != before.request:
            async with self._transaction() as transaction:
                await insert_entries(transaction, log)
                await self._save_latecomer(transaction, before, state)
                await self._save_ending(transaction, state)
        else:
            async with self._watching_storage():
                await self._around.store.log.append(log)
        self.state = state

    async def save_lobby(
        self, lobby: Lobby, setup: Setup, *, start: bool, position: Round | None = None
    ) -> None:
        drawn = draw_seats(setup, lobby, self._around.rng) if start else [None] * len(lobby)
        seats = [SavedSeat(e.player, seat, e.team) for e, seat in zip(lobby, drawn, strict=True)]
        state = replace(self.state, setup=setup, game=Game(setup.rules)).seated(seats)
        log: list[LogEntry] = []
        if start:
            for event in setting_out(position) if position else [self.next_deal(state)]:
                state, entries = self._logged(state, event)
                log += entries
        holds_channel = setup.holds_channel
        async with self._transaction() as transaction:
            await stored.save_setup(transaction, self.table_id, setup, holds_channel=holds_channel)
            await stored.save_seats(transaction, self.table_id, seats)
            await insert_entries(transaction, log)
        self.state, self.holds_channel = state, holds_channel

    async def save_setup(self, setup: Setup, *, holds_channel: bool) -> None:
        async with self._transaction() as transaction:
            await stored.save_setup(transaction, self.table_id, setup, holds_channel=holds_channel)
        self.state, self.holds_channel = replace(self.state, setup=setup), holds_channel

    async def _save_latecomer(
        self, transaction: Transaction, before: TableState, state: TableState
    ) -> None:
        if request := state.request or before.request:
            is_seated = state.chairs[request.seat].player == request.player
            saved = SavedSeat(request.player, request.seat if is_seated else None, came_late=True)
            await stored.save_seat(transaction, self.table_id, saved)

    async def _save_ending(self, transaction: Transaction, state: TableState) -> None:
        if state.ending:
            came_out = outcome(self.table_id, state)
            await stored.save_outcome(transaction, came_out)
            for scorekeeper in self._around.scorekeepers:
                await scorekeeper(transaction, came_out)

    def _logged(self, state: TableState, event: Event) -> tuple[TableState, list[LogEntry]]:
        at, play_time = self._around.clock.time_of_day(), self._around.clock.now()
        entry = LogEntry(self.table_id, state.log_length, at, *events.encode(event), play_time)
        return after(state, event, at, play_time), [entry]

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Transaction]:
        async with self._watching_storage(), self._around.store.transaction() as transaction:
            yield transaction

    @asynccontextmanager
    async def _watching_storage(self) -> AsyncIterator[None]:
        try:
            yield
        except StorageError:
            self._around.on_storage_error()
            raise

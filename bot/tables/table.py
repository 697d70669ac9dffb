"""A live table. Each change is checked, committed and announced, under one lock."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from bot.engine.cards import Card, holds
from bot.engine.laws import SEATS, Seat
from bot.engine.round import IllegalMove, shuffled_hands
from bot.errors import Refusal
from bot.store import Store
from bot.store.log import LogEntry
from bot.store.players import Player
from bot.store.tables import SavedTable
from bot.tables import events, lobby, schedule
from bot.tables.dealing import DAILY_SEAT, daily_hands
from bot.tables.events import By, Ending, Event
from bot.tables.outcome import ending_reached, outcome
from bot.tables.schedule import Due, Turn
from bot.tables.state import Presence, TableState
from bot.tables.views import HandView, Overview


@dataclass(frozen=True)
class Surroundings:
    """What every table needs from outside."""

    store: Store
    now: Callable[[], float]
    rng: Random
    pace: float
    announce: Callable[["Table"], None]


class Table:
    """Public coroutines take the lock themselves, and raise `Refusal` or `StorageError`."""

    def __init__(
        self, saved: SavedTable, around: Surroundings, daily_secret: str | None = None
    ) -> None:
        self.id = saved.id
        self.state = TableState.replayed(saved)
        self.holds_channel = saved.holds_channel
        self.announced = saved.announced
        self._daily_secret = daily_secret
        self.turns: dict[Seat, Turn] = {}
        self.touched_at = around.now()
        self._rating_changes = saved.rating_changes
        self._around = around
        self._lock = asyncio.Lock()
        self._begin_turns()

    # The lobby

    async def join(self, player: Player) -> None:
        async with self._lock:
            players = lobby.after_joining(self.state, player)
            await self._seat(players, start=len(players) == len(SEATS))

    async def start(self, discord_id: int) -> None:
        async with self._lock:
            lobby.check_may_start(self.state, discord_id)
            await self._seat(self.state.lobby, start=True)

    async def start_if_private(self) -> None:
        """A table with no channel has nobody to wait for."""
        async with self._lock:
            if self.state.in_lobby and not self.state.setup.channel_id:
                await self._seat(self.state.lobby, start=True)

    async def leave_lobby(self, discord_id: int) -> None:
        async with self._lock:
            if staying := lobby.after_leaving(self.state, discord_id):
                await self._seat(staying, start=False)
            else:
                await self._commit(events.Ended(Ending.CANCELLED))

    async def cancel(self, discord_id: int, *, moderator: bool) -> None:
        async with self._lock:
            lobby.check_may_cancel(self.state, discord_id, moderator=moderator)
            await self._commit(events.Ended(Ending.CANCELLED))

    # The players

    def seat_of(self, discord_id: int) -> Seat:
        """The seat that this person may see and move."""
        if self.state.ending:
            raise Refusal("That game is over. `/hearts start` opens a new one.")
        if self.state.in_lobby:
            raise Refusal("The cards are not dealt yet. Press **Start** on the board.")
        seat = self.state.seat_of(discord_id)
        if seat is None or seat not in self.state.humans:
            raise Refusal("You have no seat at that table. `/hearts start` opens your own.")
        return seat

    def select(self, discord_id: int, moves: int, card: Card) -> None:
        """Pick a card for the pass, or put it back."""
        seat = self.seat_of(discord_id)
        turn, view = self.turns.get(seat), self.state.game.latest.view(seat)
        if not (turn and turn.moves == moves and view.public.is_passing and holds(view.hand, card)):
            return
        if card in turn.selection:
            turn.selection = tuple(other for other in turn.selection if other != card)
        else:
            turn.selection += (card,)
        self._changed()

    async def move(self, discord_id: int, moves: int, cards: tuple[Card, ...]) -> None:
        """Pass or play. A move made on an outdated view does nothing."""
        async with self._lock:
            seat = self.seat_of(discord_id)
            if seat not in self.turns or self.turns[seat].moves != moves:
                return
            try:
                await self._commit(events.Moved(seat, cards, By.HUMAN))
            except IllegalMove:
                raise Refusal("The rules do not allow that now. Press **Refresh**.") from None

    async def undo(self, discord_id: int, moves: int) -> None:
        async with self._lock:
            seat = self.seat_of(discord_id)
            if not self.state.can_undo:
                raise Refusal("There is nothing to undo. It is for practice games played alone.")
            if self.state.chairs[seat].moves == moves:
                await self._commit(events.Undid(seat))

    async def come_back(self, discord_id: int) -> None:
        async with self._lock:
            seat = self.seat_of(discord_id)
            if self.state.chairs[seat].presence is Presence.AWAY:
                await self._commit(events.Returned(seat))

    async def leave(self, discord_id: int) -> None:
        async with self._lock:
            await self._commit(events.Left(self.seat_of(discord_id)))

    async def stop(self, discord_id: int, *, moderator: bool) -> None:
        async with self._lock:
            if moderator and self.state.seat_of(discord_id) is None and not self.state.ending:
                await self._commit(events.Ended(Ending.CALLED_OFF))
            elif not self.state.chairs[seat := self.seat_of(discord_id)].wants_to_stop:
                await self._commit(events.AskedToStop(seat))

    async def forget(self, discord_id: int) -> None:
        """Mirror in memory what the store has erased."""
        async with self._lock:
            seat = self.state.seat_of(discord_id)
            if seat is not None and (player := self.state.chairs[seat].player):
                self.state = self.state.with_chair(seat, player=Player(player.id, None, None))
                self._changed()

    # The clock and the channel

    @property
    def due(self) -> Due | None:
        return schedule.next_due(self.state, self.turns, self.touched_at, self._around.pace)

    def nudge(self, seat: Seat) -> None:
        self.turns[seat].nudged = True
        self._changed()

    async def carry_out(self, due: Due, event: Event) -> None:
        """Commit what was due, unless something has overtaken it meanwhile."""
        async with self._lock:
            if self.due == due:
                await self._commit(event)

    async def lose_channel(self, *, call_off: bool) -> None:
        """Go on in the hands alone, or end here. A lobby has no hands to go on in."""
        async with self._lock:
            if self.state.ending:
                return
            if self.state.in_lobby:
                await self._commit(events.Ended(Ending.CANCELLED))
            elif call_off:
                await self._commit(events.Ended(Ending.CALLED_OFF))
            elif self.holds_channel:
                await self._around.store.tables.release_channel(self.id)
                self.holds_channel = False
                self._changed()

    def next_deal(self) -> events.Dealt:
        if self._daily_secret:
            return events.Dealt(daily_hands(self._daily_secret, len(self.state.game.finished) + 1))
        return events.Dealt(shuffled_hands(self._around.rng))

    # What can be seen

    def overview(self) -> Overview:
        state = self.state
        deadlines = {
            seat: (turn.sent_at or self._around.now()) + state.setup.turn_seconds
            for seat, turn in self.turns.items()
            if state.has_clock
        }
        return Overview.of(self.id, state, self.holds_channel, deadlines, self._rating_changes)

    def hand(self, seat: Seat) -> HandView:
        return HandView.of(self.overview(), self.state, seat, self.turns.get(seat))

    # Under the lock

    async def _seat(self, players: lobby.Lobby, *, start: bool) -> None:
        seats: Mapping[Player, Seat | None] = dict.fromkeys(players)
        if start:
            order = [DAILY_SEAT] if self._daily_secret else self._around.rng.sample(SEATS, 4)
            seats = dict(zip(players, order, strict=False))
        state, log = self._logged(self.state.seated(seats), *([self.next_deal()] if start else []))
        await self._around.store.tables.save_seats(self.id, seats, log)
        self.state = state
        self._changed()

    async def _commit(self, event: Event) -> None:
        state, log = self._logged(self.state, event)
        if not state.ending and (ending := ending_reached(state)):
            state, last = self._logged(state, events.Ended(ending))
            log += last
        if state.ending:
            self._rating_changes = await self._around.store.tables.end(log, outcome(state))
        else:
            await self._around.store.log.append(log)
        self.state = state
        self._changed()

    def _logged(self, state: TableState, *happened: Event) -> tuple[TableState, list[LogEntry]]:
        now, log = self._around.now(), []
        for event in happened:
            log.append(LogEntry(self.id, state.log_length, now, *events.encode(event)))
            state = state.after(event, now)
        return state, log

    def _changed(self) -> None:
        self.touched_at = self._around.now()
        self._begin_turns()
        self._around.announce(self)

    def _begin_turns(self) -> None:
        going_on = {(seat, turn.moves): turn for seat, turn in self.turns.items()}
        self.turns = {}
        for seat in schedule.awaited(self.state):
            moves = self.state.chairs[seat].moves
            self.turns[seat] = going_on.get((seat, moves)) or Turn(moves, self._around.now())

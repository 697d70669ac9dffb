"""A live table. Commands go in, and views come out."""

import asyncio
from collections.abc import Callable
from typing import Any

from bot.ai.advice import Reason
from bot.domain.outcome import Ending
from bot.domain.people import Player, Speed
from bot.domain.setup import Setup
from bot.engine.cards import Card, holds
from bot.engine.faults import IllegalMove
from bot.engine.round import Round
from bot.engine.seats import Seat
from bot.store.tables import SavedTable
from bot.store.waking import Rest
from bot.tables import decisions, events, lobby, pace, refusals, schedule, viewing
from bot.tables.chairs import Chair
from bot.tables.clock import BLIP_SECONDS, steady_time
from bot.tables.events import By, Event
from bot.tables.ledger import Ledger, Surroundings
from bot.tables.state import TableState
from bot.tables.timekeeper import Timekeeper
from bot.tables.turns import Stage, Turns
from bot.tables.views import HandView, Overview, Revealed, TurnView

OVERVIEW_SECONDS = 0.2
"""A clock that has not started yet shows a deadline that moves with the time."""


class Table:
    """A command raises a `Refusal` or a `StorageError` if it changed nothing."""

    def __init__(
        self,
        saved: SavedTable,
        state: TableState,
        around: Surroundings,
        announce: Callable[[Table], None],
    ) -> None:
        self.id = saved.id
        self._around = around
        self._announce = announce
        self._ledger = Ledger(saved, state, around)
        self._turns = Turns(saved.turns)
        self._turns.follow(state)
        self._overview: Overview | None = None
        self._overview_expires_at = 0.0
        self._timekeeper = Timekeeper(self._ledger, self._turns, around, self._changed)

    # What can be seen

    @property
    def setup(self) -> Setup:
        return self._state.setup

    @property
    def speed(self) -> Speed:
        return pace.speed(self._state)

    def overview(self) -> Overview:
        # Kept for a moment, since each change is drawn for every player.
        now = steady_time()
        if not self._overview or now > self._overview_expires_at:
            self._overview = viewing.overview(self._ledger, self._turns, self._around.clock)
            self._overview_expires_at = now + OVERVIEW_SECONDS
        return self._overview

    def hand(self, user_id: int) -> HandView:
        return viewing.hand(self.overview(), self._state, self._turns, self.chair_of(user_id).seat)

    def chair_of(self, user_id: int) -> Chair:
        """Refuses anyone who is not seated in a running game."""
        return decisions.chair_of(self._state, user_id)

    def is_playing(self, user_id: int) -> bool:
        return self._state.is_playing(user_id)

    def knows(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self._state.players.values())

    async def reveal(self, user_id: int) -> Revealed:
        """All hands of the finished rounds, once that can spoil nothing."""
        setup, stored = self.setup, self._around.store.tables
        if not (chair := self._state.chair_of(user_id)):
            raise refusals.DidNotPlay
        if not self._state.ending:
            raise refusals.StillRunning
        # From the store, since whoever set it may have brought it forward.
        if self._around.clock.time_of_day() < (embargo := await stored.embargo(self.id)):
            raise refusals.Embargoed(embargo)
        if setup.deals and await stored.open_on(setup.deals):
            raise refusals.Embargoed(None)
        return Revealed(self.overview(), chair, self._state.game.finished)

    async def catch_up(self, seconds: float) -> None:
        """Wait, for no longer than this, until the table has done what it does at once."""
        if working := self._timekeeper.working:
            await asyncio.wait([working], timeout=seconds)

    # The lobby

    async def join(self, player: Player) -> None:
        async with self._ledger.lock:
            await self._save_lobby(lobby.after_joining(self._state, player), self.setup)

    async def switch_team(self, user_id: int) -> None:
        async with self._ledger.lock:
            await self._save_lobby(lobby.after_switching_team(self._state, user_id), self.setup)

    def check_is_opener(self, user_id: int) -> None:
        lobby.check_is_opener(self._state, user_id)

    async def change_setup(self, user_id: int, setup: Setup) -> None:
        async with self._ledger.lock:
            self.check_is_opener(user_id)
            await self._save_lobby(lobby.under(self._state, setup), setup)

    async def start(self, user_id: int) -> None:
        async with self._ledger.lock:
            lobby.entrant_of(self._state, user_id)
            await self._save_lobby(self._state.lobby, self.setup, start=True)

    async def start_if_private(self, position: Round | None = None) -> None:
        """A table with no channel has nobody to wait for."""
        async with self._ledger.lock:
            if self._state.in_lobby and not self.setup.place.channel_id:
                await self._ledger.save_lobby(
                    self._state.lobby, self.setup, start=True, position=position
                )
                self._changed()

    async def leave_lobby(self, user_id: int) -> None:
        async with self._ledger.lock:
            if staying := lobby.after_leaving(self._state, user_id):
                await self._save_lobby(staying, self.setup)
            else:
                await self._commit(events.Ended(Ending.CANCELLED))

    async def cancel(self, user_id: int, *, by_moderator: bool = False) -> None:
        async with self._ledger.lock:
            lobby.still_open(self._state)
            if not by_moderator:
                self.check_is_opener(user_id)
            await self._commit(events.Ended(Ending.CANCELLED))

    # The players

    def select(self, user_id: int, version: int, card: Card) -> None:
        """Pick a card for the pass, or put it back."""
        seat = self.chair_of(user_id).seat
        turn, view = self._turns.of(seat, version), self._state.game.latest.view(seat)
        if turn and view.public.is_passing and holds(view.hand, card):
            others = tuple(other for other in turn.selection if other != card)
            turn.selection = others if card in turn.selection else (*others, card)
            self._changed()

    def show_hint(self, turn: TurnView, hint: Reason) -> None:
        """Until they move, if they have not already."""
        if current := self._turns.of(turn.seat, turn.version):
            current.hint = hint
            self._changed()

    async def move(self, user_id: int, version: int, cards: tuple[Card, ...]) -> None:
        """Pass or play. A move made on an outdated view does nothing."""
        async with self._ledger.lock:
            seat = self.chair_of(user_id).seat
            try:
                if self._turns.of(seat, version):
                    await self._commit(events.Moved(seat, cards, By.HUMAN))
            except IllegalMove:
                raise refusals.MoveNotAllowed from None

    async def undo(self, user_id: int, version: int) -> None:
        await self._decide(decisions.undo, user_id, version)

    async def come_back(self, user_id: int) -> None:
        await self._decide(decisions.come_back, user_id)

    async def leave(self, user_id: int) -> None:
        await self._decide(decisions.leave, user_id)

    async def ask_to_stop(self, user_id: int, *, accepts_forfeit: bool = False) -> None:
        await self._decide(decisions.ask_to_stop, user_id, accepts_forfeit)

    async def ask_to_pause(self, user_id: int) -> None:
        await self._decide(decisions.ask_to_pause, user_id)

    async def ask_for_seat(self, player: Player) -> None:
        async with self._ledger.lock:
            await self._commit(decisions.ask_for_seat(self._state, player), player)

    async def answer_request(
        self, user_id: int, player_id: int, *, as_guest: bool, agrees: bool
    ) -> None:
        await self._decide(decisions.answer_request, user_id, player_id, as_guest, agrees)

    # Whoever runs the place

    async def call_off(self) -> None:
        """End it at no cost to those still seated."""
        async with self._ledger.lock:
            if self._state.ending:
                raise refusals.TableClosed
            ending = Ending.CANCELLED if self._state.in_lobby else Ending.CALLED_OFF
            await self._commit(events.Ended(ending))

    async def remove(self, user_id: int) -> None:
        """Give someone's seat to the AI, at no cost to them."""
        await self._decide(decisions.remove, user_id)

    async def give_up_channel(self) -> None:
        """Go on in the hands alone. A lobby has no hands to go on in, and so closes."""
        async with self._ledger.lock:
            if self._state.in_lobby:
                await self._commit(events.Ended(Ending.CANCELLED))
            elif self._ledger.holds_channel and not self._state.ending:
                await self._ledger.save_setup(self.setup, holds_channel=False)
                self._changed()

    # What a front end reports

    def turn_was_shown(self, shown: TurnView) -> None:
        """Or it never can be, because its player has shut the door."""
        if not (turn := self._turns.of(shown.seat, shown.version)):
            return
        now = self._around.clock.now()
        self._turns.end_delay(turn, now)
        if shown.stage is turn.stage is Stage.OVERDUE:
            turn.stage = Stage.EXPIRED
        elif turn.started_at is None and self._state.has_clock:
            # The deadline that they have read stands, unless it was long on its way.
            turn.started_at = shown.since if now - shown.since < BLIP_SECONDS else now
            self._keep_slow_clocks()
            if turn.started_at != shown.since:
                self._changed()
        self._timekeeper.watch()

    def turn_is_delayed(self, seat: Seat) -> None:
        """Its player cannot be reached just now, through no fault of theirs."""
        if (turn := self._turns.of(seat)) and turn.delayed_since is None:
            turn.delayed_since = self._around.clock.now()
            turn.restart()
            self._keep_slow_clocks()
            self._changed()

    def _keep_slow_clocks(self) -> None:
        """They outlive a restart, and the log alone would not say that one was put back."""
        if self.setup.clock.is_slow:
            awake = Rest(0, self._turns.saved(), self.id)
            self._around.tasks.start(self._around.store.waking.put_away([awake]))

    # The hall

    async def withdraw(self, user_id: int) -> None:
        """Take someone out of the lobby, their seat, or the queue for one."""
        request = self._state.request
        if self.is_playing(user_id):
            await (self.leave_lobby if self._state.in_lobby else self.leave)(user_id)
        elif request and request.player.user_id == user_id:
            await self._decide(lambda _: events.AnsweredRequest(request.seat, agrees=False))

    def wake(self, *, with_full_clocks: bool = False) -> None:
        if with_full_clocks and self._state.has_clock and not self.setup.clock.is_slow:
            for turn in self._turns:
                turn.restart()
            self._changed()
        self._timekeeper.watch()

    def rest(self) -> Rest | None:
        """How to put the table away, if all that it waits for is a far deadline or a press."""
        state, deadline = self._state, self._timekeeper.deadline
        is_moving = schedule.next_paced_job(state, self._turns) or self._ledger.lock.locked()
        has_live_clock = state.has_clock and not state.is_paused and not self.setup.clock.is_slow
        if not deadline or is_moving or has_live_clock:
            return None
        return Rest(deadline.at, self._turns.saved(), self.id)

    def sleep(self) -> None:
        self._timekeeper.stop()

    async def reload_players(self) -> None:
        async with self._ledger.lock:
            players = await self._around.store.tables.players(self.id)
            self._ledger.state, self._overview = self._state.knowing(players), None
            if not self._state.ending:
                self._changed()

    # Under the lock

    @property
    def _state(self) -> TableState:
        return self._ledger.state

    async def _decide(self, decision: Callable[..., Event | None], *request: Any) -> None:
        async with self._ledger.lock:
            if event := decision(self._state, *request):
                await self._commit(event)

    async def _commit(self, event: Event, newcomer: Player | None = None) -> None:
        await self._ledger.commit(event, newcomer)
        self._changed()

    async def _save_lobby(
        self, entrants: lobby.Lobby, setup: Setup, *, start: bool = False
    ) -> None:
        is_full = len(entrants) == setup.rules.players
        await self._ledger.save_lobby(entrants, setup, start=start or is_full)
        self._changed()

    def _changed(self) -> None:
        self._overview = None
        self._turns.follow(self._state)
        self._timekeeper.watch()
        self._announce(self)

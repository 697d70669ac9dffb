"""Which messages each table has, and when each is refreshed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.engine.laws import Seat
from bot.tables.hall import Hall
from bot.tables.schedule import Turn
from bot.tables.state import Presence
from bot.tables.table import Table
from bot.ui.delivery.limiter import Urgency
from bot.ui.delivery.outlet import Outlet, Slot
from bot.ui.delivery.wire import Wire
from bot.ui.faces import Faces
from bot.ui.layout import Screen
from bot.ui.screens import board, hand, result


class Courier:
    def __init__(self, wire: Wire, hall: Hall, faces: Faces) -> None:
        self.wire = wire
        self.hall = hall
        self.faces = faces
        self._tables: dict[int, TableMessages] = {}
        hall.on_change = lambda table: self.messages(table).refresh()
        hall.on_idle = self.release

    def messages(self, table: Table) -> "TableMessages":
        if table.id not in self._tables:
            self._tables[table.id] = TableMessages(self, table)
        return self._tables[table.id]

    def release(self, table: Table) -> None:
        if (messages := self._tables.get(table.id)) and not messages.is_busy:
            self._tables.pop(table.id).let_go()


class TableMessages:
    def __init__(self, courier: Courier, table: Table) -> None:
        self._courier = courier
        self._table = table
        self._resumed = table.state.log_length > 0
        self._outlets: dict[str, Outlet] = {}
        self._nudged: dict[Seat, Turn] = {}
        self._closed_dms: set[Seat] = set()

    @property
    def is_busy(self) -> bool:
        return any(outlet.is_busy for outlet in self._outlets.values())

    @property
    def board(self) -> Outlet:
        return self._in_channel("board", self._draw_board, Urgency.BOARD)

    def dm_hand(self, seat: Seat) -> Outlet:
        player = self._table.state.chairs[seat].player
        recipient_id = player.discord_id if player else None
        return self._hand(f"hand{seat}", seat, self._draw_dm_hand, recipient_id)

    def private_hand(self, seat: Seat) -> Outlet:
        return self._hand(f"private{seat}", seat, self._draw_hand, None)

    def refresh(self) -> None:
        state = self._table.state
        for seat, chair in enumerate(state.chairs):
            if chair.player:
                self._refresh_seat(seat)
        if state.setup.channel_id and state.in_lobby:
            # Its first board is the answer to the command that opened it.
            self.board.refresh_if_posted()
        elif state.setup.channel_id:
            self.board.refresh()
        if state.ending and state.chairs and self._table.holds_channel:
            self._in_channel("result", self._draw_result, Urgency.RESULT).refresh()

    def let_go(self) -> None:
        """Outlets point back here, and that cycle would keep the table in memory."""
        self._outlets.clear()

    def check_reach(self) -> None:
        """Send the board and the hands afresh, to find out which of them still arrive."""
        for outlet in (self.board, *map(self.dm_hand, self._table.state.humans)):
            outlet.refresh(anew=True)

    def _refresh_seat(self, seat: Seat) -> None:
        dm, turn = self.dm_hand(seat), self._table.turns.get(seat)
        newly_nudged = bool(turn and turn.nudged and self._nudged.get(seat) is not turn)
        if turn and newly_nudged:
            self._nudged[seat] = turn
        dm.refresh(anew=newly_nudged and not dm.is_shut_out)
        if self._plays_in_channel(seat):
            self.private_hand(seat).refresh()
        if self._table.state.setup.channel_id and (self._resumed or seat in self._nudged):
            nudge = self._in_channel(f"nudge{seat}", partial(self._draw_nudge, seat), Urgency.HAND)
            if nudge.may_exist or dm.is_shut_out:
                nudge.refresh()

    async def _on_rest(self) -> None:
        """An outlet has done all that it can: act on what it could not deliver, or finish."""
        table, hall = self._table, self._courier.hall
        if table.state.ending:
            self._courier.release(table)
            if not self.is_busy and not table.announced:
                table.announced = True
                await hall.store.messages.mark_announced(table.id)
            return

        closed = {seat for seat in table.state.humans if self.dm_hand(seat).is_shut_out}
        for seat in closed & table.turns.keys():
            hall.start_clock(table, seat, table.turns[seat].moves, hall.now())
        if not table.state.setup.channel_id:
            return
        if closed != self._closed_dms:
            self._closed_dms = closed
            self.refresh()
        if "board" in self._outlets and self.board.is_shut_out:
            await table.lose_channel(call_off=closed.issuperset(table.state.humans))

    def _plays_in_channel(self, seat: Seat) -> bool:
        outlet = self._outlets.get(f"private{seat}")
        return bool(outlet and outlet.has_token)

    def _draw_board(self) -> Screen:
        return board.board(self._table.overview(), self._courier.faces, self._closed_dms)

    def _draw_result(self) -> Screen:
        return result.result(self._table.overview())

    def _draw_hand(self, seat: Seat) -> Screen | None:
        view = self._table.hand(seat)
        if not (view.chair.player and view.chair.player.discord_id):
            return None
        screen = hand.hand(view, self._courier.faces)
        if not view.awaited:
            return screen
        hall = self._courier.hall
        start_clock = partial(hall.start_clock, self._table, seat, view.chair.moves, hall.now())
        return replace(screen, on_shown=start_clock)

    def _draw_dm_hand(self, seat: Seat) -> Screen | None:
        screen, state = self._draw_hand(seat), self._table.state
        chair = state.chairs[seat]
        if not screen or (chair.presence is Presence.PRESENT and not self._plays_in_channel(seat)):
            return screen
        # Nobody is watching this DM, so it is not worth a request for every card.
        turn = seat in self._table.turns and chair.moves + 1
        gist = (len(state.game.finished), turn, chair.presence, state.is_paused, state.ending)
        return replace(screen, gist=gist)

    def _draw_nudge(self, seat: Seat) -> Screen | None:
        turn = self._table.turns.get(seat)
        due = turn and turn.nudged and self.dm_hand(seat).is_shut_out and self._table.holds_channel
        return board.nudge(self._table.overview(), seat) if due else None

    def _in_channel(self, name: str, draw: Callable[[], Screen | None], urgency: Urgency) -> Outlet:
        channel_id = self._table.state.setup.channel_id
        return self._outlets.get(name) or self._add(name, draw, lambda: urgency, channel_id, None)

    def _hand(
        self, name: str, seat: Seat, draw: Callable[[Seat], Screen | None], recipient_id: int | None
    ) -> Outlet:
        def urgency() -> Urgency:
            return Urgency.ON_TURN if seat in self._table.turns else Urgency.HAND

        return self._outlets.get(name) or self._add(
            name, partial(draw, seat), urgency, None, recipient_id
        )

    def _add(
        self,
        name: str,
        draw: Callable[[], Screen | None],
        urgency: Callable[[], Urgency],
        channel_id: int | None,
        recipient_id: int | None,
    ) -> Outlet:
        slot = Slot(
            *(self._table.id, name, draw, urgency, self._on_rest, self._resumed),
            channel_id=channel_id,
            recipient_id=recipient_id,
        )
        self._outlets[name] = Outlet(self._courier.wire, slot)
        return self._outlets[name]

"""One player's messages at a table, and what the table is told about reaching them."""

from collections.abc import Callable
from dataclasses import replace

from bot.domain.people import Player
from bot.tables.chairs import Chair, Presence
from bot.tables.turns import Stage
from bot.tables.views import Overview, TurnView
from bot.ui.delivery.limiter import Urgency
from bot.ui.delivery.outlet import Outlet
from bot.ui.delivery.outlets import Outlets
from bot.ui.faces import Faces
from bot.ui.layout import Screen, notice
from bot.ui.reply import Reply
from bot.ui.screens import hand, notifications


class PlayerMessages:
    def __init__(
        self,
        player: Player,
        outlets: Outlets,
        faces: Faces,
        overview: Callable[[], Overview],
        draw_result: Callable[[], Screen],
        is_backlog: Callable[[], bool],
    ) -> None:
        self._player = player
        self._outlets = outlets
        self._table = outlets.table
        self._faces = faces
        self._overview = overview
        self._draw_result = draw_result
        self._is_backlog = is_backlog
        self._hand_in_channel: Outlet | None = None
        self._reminders: dict[bool, Outlet] = {}
        self.dm_hand = self._add("dm", self._draw_dm_hand, by_dm=True)

    async def answer_with_hand(self, reply: Reply) -> None:
        await self.hand_pressed(in_dm=reply.is_in_our_dm).answer_with_message(reply)

    def send_dm_again(self) -> None:
        self.hand_pressed(in_dm=True).refresh(anew=True)

    def hand_pressed(self, *, in_dm: bool) -> Outlet:
        """The hand that the player is using."""
        if in_dm:
            if note := self._reminders.get(True):  # their DMs may be open again
                note.state = replace(note.state, is_shut_out=False)
            return self.dm_hand
        if not self._hand_in_channel:
            self._hand_in_channel = self._add("private", self._draw_hand, is_ephemeral=True)
        return self._hand_in_channel

    def refresh(self) -> None:
        for outlet in self._hands:
            outlet.refresh()
        self._refresh_reminders()

    def report(self) -> None:
        """Something has come to rest. If the player's turn is as shown as it can be, say so."""
        self._refresh_reminders()
        if not (turn := self._turn):
            return
        for outlet in self._hands:
            screen = outlet.wanted
            if not outlet.is_busy and screen and screen.turn and outlet.state.shown == screen:
                self._table.turn_was_shown(screen.turn)
                return
        if not any(outlet.is_busy for outlet in (*self._hands, *self._reminders.values())):
            self._table.turn_was_shown(turn)

    @property
    def _hands(self) -> list[Outlet]:
        return [self.dm_hand, self._hand_in_channel] if self._hand_in_channel else [self.dm_hand]

    @property
    def _chair(self) -> Chair:
        return self._overview().everyone[self._player.id]

    @property
    def _turn(self) -> TurnView | None:
        chair = self._chair
        return self._overview().turn_of(chair.seat) if chair.is_seated_human else None

    @property
    def _plays_in_channel(self) -> bool:
        return bool(self._hand_in_channel and self._hand_in_channel.has_token)

    def _draw_hand(self) -> Screen | None:
        chair = self._chair
        if not (chair.player and chair.player.user_id):
            return None
        if self._overview().outcome:
            return self._draw_result()
        if not chair.is_seated_human:
            return notice("You have left this game.")
        view = self._table.hand(chair.player.user_id)
        return replace(hand.hand(view, self._faces), turn=view.turn)

    def _draw_dm_hand(self) -> Screen | None:
        screen, table, presence = self._draw_hand(), self._overview(), self._chair.presence
        is_watched = presence is Presence.PRESENT and not self._plays_in_channel
        if not screen or (is_watched and not table.setup.clock.is_slow):
            return screen
        # Nobody is watching this DM, so it is not worth a request for every card.
        turn = screen.turn and (screen.turn.version, screen.turn.stage >= Stage.OVERDUE)
        wishes = [(c.wants_to_stop, c.wants_to_pause) for c in table.chairs], table.request
        stage = len(table.finished_rounds), table.is_paused, bool(table.outcome)
        return replace(screen, milestone=(turn, presence, stage, wishes))

    def _refresh_reminders(self) -> None:
        for by_dm, name in ((True, "note"), (False, "ping")):
            # Whether a mention is needed depends on how the DM fares.
            if not by_dm and self.dm_hand.is_busy and self._turn:
                continue
            wanted, outlet = self._draw_reminder(by_dm), self._reminders.get(by_dm)
            if outlet and wanted == outlet.wanted:
                continue
            if wanted or self._outlets.has_message(f"{name}{self._player.id}") or outlet:
                self._reminder(by_dm, name).refresh()

    def _reminder(self, by_dm: bool, name: str) -> Outlet:
        if by_dm not in self._reminders:
            outlet = self._add(name, lambda: self._draw_reminder(by_dm), by_dm=by_dm)
            self._reminders[by_dm] = outlet
        return self._reminders[by_dm]

    def _draw_reminder(self, by_dm: bool) -> Screen | None:
        table, turn, user_id = self._overview(), self._turn, self._player.user_id
        if (
            not user_id
            or by_dm == self.dms_are_closed
            or not self._outlets.table.is_playing(user_id)
        ):
            return None
        if not by_dm and not (table.setup.place.channel_id and table.setup.place.has_bot):
            return None
        mention = None if by_dm else user_id
        if self._chair.presence is Presence.ON_BREAK:
            return notifications.others_are_back(table, mention)
        if not turn:
            return None
        is_news = table.setup.clock.is_slow and turn.deadline and not turn.follows_own_move
        # A restart has frozen their hand in the channel, and they have no other.
        is_stranded = not by_dm and self._outlets.is_resumed and not self._plays_in_channel
        is_due = turn.stage >= Stage.REMINDED or is_news or is_stranded
        return notifications.your_turn(table, turn, mention) if is_due else None

    @property
    def dms_are_closed(self) -> bool:
        note = self._reminders.get(True)
        return self.dm_hand.state.is_shut_out or bool(note and note.state.is_shut_out)

    def _add(self, kind: str, draw: Callable[[], Screen | None], **route: bool) -> Outlet:
        name = f"{kind}{self._player.id}"
        return self._outlets.add(
            name, draw, self._urgency, owner=self._player, on_delay=self._report_delay, **route
        )

    def _urgency(self) -> Urgency:
        if self._is_backlog() and not self.dm_hand.state.is_wanted_anew:
            return Urgency.BACKLOG
        return Urgency.ON_TURN if self._turn else Urgency.HAND

    def _report_delay(self) -> None:
        if turn := self._turn:
            self._table.turn_is_delayed(turn.seat)

"""One player's messages at a table, and what the table is told about reaching them."""

from collections.abc import Callable
from dataclasses import replace

from bot.domain.people import Player
from bot.tables.chairs import Chair, Presence
from bot.tables.turns import Stage
from bot.tables.views import TurnView
from bot.ui.delivery.limiter import Urgency
from bot.ui.delivery.outlet import Outlet
from bot.ui.delivery.outlets import Outlets
from bot.ui.faces import Faces
from bot.ui.layout import Screen, notice
from bot.ui.reply import Reply
from bot.ui.screens import hand, notifications
from bot.ui.translation import speaking, tr

# With the player's id, these name the slots, which are stored.
DM_HAND, HAND_IN_CHANNEL, DM_REMINDER, MENTION = "dm", "private", "note", "ping"


class PlayerMessages:
    def __init__(
        self,
        player: Player,
        outlets: Outlets,
        faces: Faces,
        draw_result: Callable[[], Screen],
        is_backlog: Callable[[], bool],
    ) -> None:
        self._player = player
        self._outlets = outlets
        self._table = outlets.table
        self._faces = faces
        self._draw_result = draw_result
        self._is_backlog = is_backlog
        self._has_reminder = any(map(outlets.has_message, map(self._name, (DM_REMINDER, MENTION))))
        """Or has had. Most players never need one."""

    @property
    def dms_are_closed(self) -> bool:
        return any(outlet.state.is_shut_out for outlet in self._made(DM_HAND, DM_REMINDER))

    async def answer_with_hand(self, reply: Reply) -> None:
        await self.hand_pressed(in_dm=reply.is_in_our_dm).answer_with_message(reply)

    def send_dm_again(self) -> None:
        self.hand_pressed(in_dm=True).refresh(anew=True)

    def hand_pressed(self, *, in_dm: bool) -> Outlet:
        """The hand that the player is using."""
        for reminder in self._made(DM_REMINDER) if in_dm else ():  # their DMs may be open again
            reminder.state = replace(reminder.state, is_shut_out=False)
        return self._outlet(DM_HAND if in_dm else HAND_IN_CHANNEL)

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
        if not any(outlet.is_busy for outlet in (*self._hands, *self._made(DM_REMINDER, MENTION))):
            self._table.turn_was_shown(turn)

    @property
    def _hands(self) -> list[Outlet]:
        return [self._outlet(DM_HAND), *self._made(HAND_IN_CHANNEL)]

    @property
    def _chair(self) -> Chair:
        return self._table.overview().everyone[self._player.id]

    @property
    def _turn(self) -> TurnView | None:
        chair = self._chair
        return self._table.overview().turn_of(chair.seat) if chair.is_seated_human else None

    @property
    def _plays_in_channel(self) -> bool:
        return any(outlet.has_token for outlet in self._made(HAND_IN_CHANNEL))

    def _draw_hand(self) -> Screen | None:
        chair = self._chair
        if not (chair.player and chair.player.user_id):
            return None
        with speaking(chair.player.language):
            if self._table.overview().outcome:
                return replace(self._draw_result(), is_last=True)
            if chair.presence is Presence.REMOVED:
                return notice(
                    tr("A moderator has given your seat to the AI. It costs you nothing.")
                )
            if not chair.is_seated_human:
                return notice(tr("You have left this game."))
            return hand.hand(self._table.hand(chair.player.user_id), self._faces)

    def _draw_dm_hand(self) -> Screen | None:
        screen, table, presence = self._draw_hand(), self._table.overview(), self._chair.presence
        is_watched = presence is Presence.PRESENT and not self._plays_in_channel
        if not screen or (is_watched and not table.setup.clock.is_slow):
            return screen
        # Nobody is watching this DM, so it is not worth a request for every card.
        turn = screen.turn and (screen.turn.version, screen.turn.stage >= Stage.OVERDUE)
        wishes = [(c.wants_to_stop, c.wants_to_pause) for c in table.chairs], table.request
        stage = len(table.finished_rounds), table.is_paused, bool(table.outcome)
        return replace(screen, milestone=(turn, presence, stage, wishes))

    def _refresh_reminders(self) -> None:
        if not self._is_reminded and not self._has_reminder:
            return
        self._has_reminder = True
        # Whether a mention is needed depends on how the DM fares.
        dm_is_in_doubt = self._outlet(DM_HAND).is_busy and self._turn
        for kind in (DM_REMINDER,) if dm_is_in_doubt else (DM_REMINDER, MENTION):
            wanted = self._draw_reminder(kind is DM_REMINDER)
            if made := self._made(kind):
                is_outdated = wanted != made[0].wanted
            else:
                is_outdated = bool(wanted) or self._outlets.has_message(self._name(kind))
            if is_outdated:
                self._outlet(kind).refresh()

    @property
    def _is_reminded(self) -> bool:
        table, turn = self._table.overview(), self._turn
        if not turn:
            return table.is_paused and self._chair.presence is Presence.ON_BREAK
        is_news = table.setup.clock.is_slow and turn.deadline and not turn.follows_own_move
        # A restart has frozen their hand in the channel, and they have no other.
        is_stranded = (
            self._outlets.is_resumed and self.dms_are_closed and not self._plays_in_channel
        )
        return bool(turn.stage >= Stage.REMINDED or is_news or is_stranded)

    def _draw_reminder(self, by_dm: bool) -> Screen | None:
        table, place = self._table.overview(), self._table.setup.place
        if by_dm == self.dms_are_closed or not self._is_reminded:
            return None
        if not by_dm and not (place.channel_id and place.has_bot):
            return None
        mention = None if by_dm else self._player.user_id
        reader = self._chair.player or self._player
        with speaking(reader.language if by_dm else table.setup.language):
            if turn := self._turn:
                return notifications.your_turn(table, turn, mention)
            return notifications.others_are_back(table, mention)

    def _name(self, kind: str) -> str:
        return f"{kind}{self._player.id}"

    def _made(self, *kinds: str) -> list[Outlet]:
        return [outlet for kind in kinds if (outlet := self._outlets.made.get(self._name(kind)))]

    def _outlet(self, kind: str) -> Outlet:
        if outlet := self._outlets.made.get(self._name(kind)):
            return outlet
        draw = {
            DM_HAND: self._draw_dm_hand,
            HAND_IN_CHANNEL: self._draw_hand,
            DM_REMINDER: lambda: self._draw_reminder(by_dm=True),
            MENTION: lambda: self._draw_reminder(by_dm=False),
        }[kind]
        return self._outlets.add(
            *(self._name(kind), draw, self._urgency),
            owner=self._player,
            by_dm=kind in (DM_HAND, DM_REMINDER),
            is_ephemeral=kind is HAND_IN_CHANNEL,
            on_delay=self._report_delay,
        )

    def _urgency(self) -> Urgency:
        if self._is_backlog() and not self._outlet(DM_HAND).state.is_wanted_anew:
            return Urgency.BACKLOG
        if self._turn:
            return Urgency.ON_TURN
        is_watching = self._chair.is_seated_human and not self._table.overview().outcome
        return Urgency.WATCHING if is_watching else Urgency.HAND

    def _report_delay(self) -> None:
        if turn := self._turn:
            self._table.turn_is_delayed(turn.seat)

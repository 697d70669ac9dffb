"""Which messages a table has, and when each is refreshed."""

import asyncio
from collections.abc import Mapping
from functools import partial

from bot.club.standings import Standings
from bot.domain.people import Player, Speed
from bot.domain.standings import RatingChange
from bot.errors import Refusal, StorageError
from bot.tables.hall import Hall
from bot.tables.table import Table
from bot.ui.delivery.api import Api
from bot.ui.delivery.failures import LAST_RETRY_SECONDS
from bot.ui.delivery.limiter import Urgency
from bot.ui.delivery.outlet import Outlet
from bot.ui.delivery.outlets import Outlets
from bot.ui.delivery.player_messages import PlayerMessages
from bot.ui.faces import Faces
from bot.ui.layout import Screen
from bot.ui.reply import Reply
from bot.ui.screens import board, notifications, result
from bot.ui.translation import speaking


class TableMessages:
    def __init__(
        self, table: Table, api: Api, hall: Hall, standings: Standings, faces: Faces
    ) -> None:
        self._table = table
        self._api = api
        self._hall = hall
        self._standings = standings
        self._faces = faces
        self._outlets = Outlets(api, table, not self._table.overview().in_lobby, self._on_rest)
        self._players: dict[int, PlayerMessages] = {}
        self._invited: list[Player] = []
        self._rating_changes: Mapping[int, RatingChange] | None = None
        self._closed_dms: set[int] = set()
        self._changes = 0
        self._loading = asyncio.Lock()
        self._is_loaded = False
        self._is_preparing = False

    @property
    def is_busy(self) -> bool:
        return self._is_preparing or not all(o.is_done for o in self._outlets.made.values())

    @property
    def board(self) -> Outlet:
        made = self._outlets.made.get("board")
        return made or self._outlets.add("board", self._draw_board, self._board_urgency)

    def of(self, user_id: int) -> PlayerMessages:
        player = self._table.chair_of(user_id).player
        assert player
        return self._of(player)

    async def load(self) -> None:
        """Fetch what the messages depend on: their addresses, and at the end the ratings."""
        async with self._loading:
            if not self._is_loaded:
                self._outlets.saved = await self._api.addresses.addresses(self._table.id)
                self._invited = await self._earlier_players()
                self._is_loaded = True
            if self._rating_changes is None and self._table.overview().outcome:
                self._rating_changes = await self._standings.rating_changes(self._table.id)

    def table_changed(self) -> None:
        self._changes += 1
        if self._is_loaded and (
            self._rating_changes is not None or not self._table.overview().outcome
        ):
            self._refresh()
        elif not self._is_preparing:
            self._is_preparing = True
            self._api.tasks.start(self._load_and_refresh())

    def lend(self, reply: Reply) -> None:
        """Where the bot is no member, any answer in the channel can carry a board or a result."""
        if not self._table.setup.place.has_bot:
            self._result.offer(reply)
            self._result.refresh()
            if not self.board.has_token:
                self.board.offer(reply)
                self.board.refresh()

    def let_go(self) -> None:
        """Outlets point back here, and those cycles would keep the table in memory."""
        self._players.clear()
        self._outlets.made.clear()
        self._outlets.on_rest = lambda owner: None

    def check_reach(self) -> None:
        """Send the board afresh, to find out whether it still arrives."""
        self.board.refresh(anew=True)

    async def _load_and_refresh(self) -> None:
        try:
            await self.load()
        except StorageError:
            self._api.tasks.start_in(LAST_RETRY_SECONDS, self._load_and_refresh)
        else:
            self._is_preparing = False
            self._refresh()
            self._on_rest()

    def _refresh(self) -> None:
        table = self._table.overview()
        if table.speed is Speed.INSTANT and table.is_moving and self._changes > 1:
            return  # nobody wants to see the steps
        for chair in table.everyone.values():
            assert chair.player
            if chair.player.user_id or chair.player.id in self._players:
                self._of(chair.player).refresh()
        for player in self._invited:
            self._invitation(player).refresh()
        # A lobby's first board is the answer to whatever opened it.
        if table.setup.place.channel_id and (table.chairs or self._outlets.has_message("board")):
            self.board.refresh()
        if table.outcome and table.chairs and board.posts_result(table):
            self._result.refresh()

    def _on_rest(self, owner: Player | None = None) -> None:
        """An outlet has done all that it can: act on what it could not deliver, or finish."""
        if owner and owner.id in self._players:
            self._players[owner.id].report()
        table = self._table.overview()
        if table.outcome:
            if not self.is_busy:
                self._api.tasks.start(self._hall.finish_with(self._table))
        elif table.setup.place.channel_id:
            closed = {id_ for id_, player in self._players.items() if player.dms_are_closed}
            if closed != self._closed_dms:
                self._closed_dms = closed
                self.board.refresh()
            if self.board.state.is_shut_out and (table.holds_channel or table.in_lobby):
                self._api.tasks.start(self._table.give_up_channel())

    def _of(self, player: Player) -> PlayerMessages:
        if player.id not in self._players:
            self._players[player.id] = PlayerMessages(
                *(player, self._outlets, self._faces),
                draw_result=lambda: result.own_result(
                    self._table.overview(), self._rating_changes or {}
                ),
                is_backlog=self._is_backlog,
            )
        return self._players[player.id]

    @property
    def _result(self) -> Outlet:
        def draw() -> Screen | None:
            table = self._table.overview()
            with speaking(table.setup.language):
                return result.result(table, self._rating_changes or {}) if table.outcome else None

        made = self._outlets.made.get("result")
        return made or self._outlets.add("result", draw, lambda: Urgency.RESULT)

    def _invitation(self, player: Player) -> Outlet:
        name, draw = f"invite{player.id}", partial(self._draw_invitation, player)
        made = self._outlets.made.get(name)
        return made or self._outlets.add(name, draw, lambda: Urgency.HAND, owner=player, by_dm=True)

    def _draw_invitation(self, player: Player) -> Screen | None:
        with speaking(player.language):
            return notifications.rematch(self._table.overview(), player)

    def _draw_board(self) -> Screen:
        with speaking(self._table.setup.language):
            return board.board(self._table.overview(), self._faces, self._closed_dms)

    def _board_urgency(self) -> Urgency:
        return Urgency.BACKLOG if self._is_backlog() else Urgency.BOARD

    def _is_backlog(self) -> bool:
        """Nothing has happened here since the restart, and no clock is waiting."""
        return (
            self._changes <= 1
            and self._outlets.is_resumed
            and len(self._table.overview().humans) < 2
        )

    async def _earlier_players(self) -> list[Player]:
        """Those to whom a rematch is offered."""
        if not (follows := self._table.setup.follows) or not self._table.overview().in_lobby:
            return []
        try:
            earlier = (await self._hall.table(follows)).overview()
        except Refusal:
            return []
        return [c.player for c in earlier.humans if c.player and c.player.user_id]

"""Keeps each tournament's board current, and posts its result once."""

from collections.abc import Callable, Mapping

from bot.contests.tournaments import Tournaments
from bot.domain.contests import Progress
from bot.store.messages import Address, Slot
from bot.ui.delivery.api import Api
from bot.ui.delivery.decisions import MessageState
from bot.ui.delivery.limiter import Urgency
from bot.ui.delivery.outlet import Outlet, Source
from bot.ui.layout import Screen
from bot.ui.reply import Reply
from bot.ui.screens import contests as screens
from bot.ui.translation import speaking

_DRAW: Mapping[str, Callable[[Progress], Screen | None]] = {
    "standings": screens.board,
    "winners": screens.result,
}


def _draw(name: str, progress: Progress) -> Screen | None:
    with speaking(progress.tournament.language):
        return _DRAW[name](progress)


class TournamentBoards:
    def __init__(self, api: Api, tournaments: Tournaments) -> None:
        self._api = api
        self._tournaments = tournaments
        self._latest: dict[int, Progress] = {}
        self._outlets: dict[int, list[Outlet]] = {}

    async def show(self, progress: Progress, has_changed: bool) -> None:
        for outlet in await self._outlets_of(progress):
            if has_changed or outlet.state.superseded or not outlet.state.address.message_id:
                outlet.refresh()

    async def answer_with_board(self, reply: Reply, progress: Progress) -> None:
        board, _ = await self._outlets_of(progress)
        await board.answer_with_message(reply)

    async def _outlets_of(self, progress: Progress) -> list[Outlet]:
        number = progress.tournament.number
        saved = await self._api.addresses.addresses(number)
        self._latest[number] = progress
        if number not in self._outlets:
            self._outlets[number] = [self._outlet(progress, name, saved) for name in _DRAW]
        return self._outlets[number]

    def _outlet(self, progress: Progress, name: str, saved: Mapping[str, Address]) -> Outlet:
        number = progress.tournament.number
        address = saved.get(name, Address())._replace(channel_id=progress.tournament.channel_id)
        source = Source(
            Slot(number, name),
            draw=lambda: _draw(name, self._latest[number]),
            urgency=lambda: Urgency.BOARD,
            on_rest=lambda: self._finish_if_over(number),
            on_delay=lambda: None,
        )
        return Outlet(self._api, source, MessageState.at(address, self._api.started_at))

    def _finish_if_over(self, number: int) -> None:
        outlets = self._outlets.get(number, [])
        if outlets and self._latest[number].rounds is not None and all(o.is_done for o in outlets):
            self._api.tasks.start(self._finish(number))

    async def _finish(self, number: int) -> None:
        await self._tournaments.mark_announced(number)
        self._outlets.pop(number, None)
        self._latest.pop(number, None)

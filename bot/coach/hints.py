"""Hints. Whoever has asked for one will likely ask again, so their next is worked out ahead."""

import asyncio
from functools import partial
from typing import NamedTuple

from bot.ai import coaching
from bot.ai.advice import Reason
from bot.ai.pool import AiPool
from bot.coach import NotOnTurn, NotPractice
from bot.domain.setup import Stakes
from bot.tables.table import Table
from bot.tables.views import HandView


class _Prepared(NamedTuple):
    version: int
    """That of the chair, which tells one turn from another."""
    hint: asyncio.Future[Reason]


class Hints:
    """It follows the hall as a subscriber, to hear when a turn begins."""

    def __init__(self, ai: AiPool) -> None:
        self._ai = ai
        self._prepared: dict[Table, dict[int, _Prepared]] = {}
        """By table and user."""

    async def give(self, table: Table, user_id: int) -> None:
        """The table shows it in their hand."""
        view = table.hand(user_id)
        if table.setup.stakes is not Stakes.PRACTICE:
            raise NotPractice
        if not view.turn:
            raise NotOnTurn
        hint = self._prepare(table, user_id, view)
        await asyncio.wait([hint])
        if not hint.cancelled():
            table.show_hint(view.turn, hint.result())

    def table_changed(self, table: Table) -> None:
        for user_id in self._prepared.get(table, ()):
            is_playing = table.is_playing(user_id) and not table.overview().outcome
            if is_playing and (view := table.hand(user_id)).turn:
                self._prepare(table, user_id, view)

    def is_behind(self, table: Table) -> bool:
        return False

    def table_put_away(self, table: Table) -> None:
        for prepared in self._prepared.pop(table, {}).values():
            prepared.hint.cancel()

    def _prepare(self, table: Table, user_id: int, view: HandView) -> asyncio.Future[Reason]:
        here = self._prepared.setdefault(table, {})
        earlier = here.get(user_id)
        if not earlier or earlier.version != view.chair.version:
            if earlier:
                earlier.hint.cancel()  # so that a busy AI does not work on turns that are over
            work = partial(coaching.explain, view=view.own, aim=table.setup.aim)
            here[user_id] = _Prepared(view.chair.version, self._ai.advise(work))
        return here[user_id].hint

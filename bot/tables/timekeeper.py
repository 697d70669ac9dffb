"""One timer a table, which does whatever is due: deals, AI moves, nudges and time-outs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.ai.thinker import SEARCH_SECONDS, Thinker
from bot.engine.cards import Card, lowest
from bot.levels import Level
from bot.tables import events
from bot.tables.events import By, Ending, Event
from bot.tables.schedule import Due, Job
from bot.tables.state import Presence
from bot.tables.table import Table
from bot.tasks import Tasks

log = logging.getLogger(__name__)

STAND_IN_LEVEL = Level.NORMAL
RETRY_SECONDS = 6


class Timekeeper:
    """Timers hold a table's id, not the table, so one that waits for days costs no memory."""

    def __init__(
        self,
        thinker: Thinker,
        now: Callable[[], float],
        load: Callable[[int], Awaitable[Table]],
        tasks: Tasks,
    ) -> None:
        self._thinker = thinker
        self._now = now
        self._load = load
        self._tasks = tasks
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._working: set[int] = set()

    def watch(self, table: Table) -> None:
        if table.id not in self._working:
            due = table.due
            self._wake_in(table.id, _begins_at(table, due) - self._now() if due else None)

    def close(self) -> None:
        for table_id in list(self._timers):
            self._wake_in(table_id, None)

    def _wake_in(self, table_id: int, seconds: float | None) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if seconds is None:
            return
        if seconds > 0:
            loop = asyncio.get_running_loop()
            self._timers[table_id] = loop.call_later(seconds, self._wake_in, table_id, 0)
        else:
            self._working.add(table_id)
            self._tasks.start(self._work(table_id))

    async def _work(self, table_id: int) -> None:
        try:
            table = await self._load(table_id)
            while (due := table.due) and _begins_at(table, due) <= self._now():
                if due.job is Job.NUDGE:
                    table.nudge(due.seat)
                else:
                    event = await self._event_for(table, due)
                    if (early := due.at - self._now()) > 0:
                        await asyncio.sleep(early)
                    await table.carry_out(due, event)
        except Exception:
            log.exception("Table %d cannot go on; trying again in %d s", table_id, RETRY_SECONDS)
            self._working.discard(table_id)
            self._wake_in(table_id, RETRY_SECONDS)
        else:
            self._working.discard(table_id)
            self.watch(table)

    async def _event_for(self, table: Table, due: Due) -> Event:
        state, seat = table.state, due.seat
        if due.job is Job.EXPIRE:
            return events.Ended(Ending.CANCELLED if state.in_lobby else Ending.ABANDONED)
        if due.job is Job.DEAL:
            return table.next_deal()

        view = state.game.latest.view(seat)
        if due.job is Job.PLAY_ITSELF:
            return events.Moved(seat, (lowest(view.legal),), By.NOBODY)
        if state.chairs[seat].presence is Presence.AI:
            return events.Moved(seat, await self._thinker.choose(view, state.setup.level), By.AI)
        selected = table.turns[seat].selection if seat in table.turns else ()
        chosen = await self._thinker.choose(view, STAND_IN_LEVEL)
        return events.Moved(seat, _completed(selected, chosen), By.STAND_IN)


def _begins_at(table: Table, due: Due) -> float:
    """The expert searches during the pause before its card, not after it."""
    searches = due.job is Job.AI_MOVE and table.state.setup.level is Level.EXPERT
    return due.at - SEARCH_SECONDS if searches else due.at


def _completed(selected: tuple[Card, ...], chosen: tuple[Card, ...]) -> tuple[Card, ...]:
    """What the player had picked for a pass, made up with the AI's choices."""
    return tuple(dict.fromkeys((*selected, *chosen)))[: len(chosen)]

"""A table's one timer, which does whatever is due: deals, AI moves, reminders and time-outs."""

import asyncio
import logging
import math
from collections.abc import Callable
from weakref import WeakMethod

from bot.ai.pool import SEARCH_SECONDS
from bot.domain.outcome import Ending
from bot.engine.cards import Card, lowest
from bot.levels import Level
from bot.tables import events, pace, schedule
from bot.tables.chairs import Presence
from bot.tables.clock import steady_time
from bot.tables.events import By, Event
from bot.tables.ledger import Ledger, Surroundings
from bot.tables.schedule import Due, Job
from bot.tables.turns import Stage, Turns

log = logging.getLogger(__name__)

STAND_IN_LEVEL = Level.NORMAL
RETRY_SECONDS = 6
_STAGE_AFTER = {Job.REMIND: Stage.REMINDED, Job.CALL_TIME: Stage.OVERDUE}


class Timekeeper:
    def __init__(
        self, ledger: Ledger, turns: Turns, around: Surroundings, on_change: Callable[[], None]
    ) -> None:
        self.working: asyncio.Task[None] | None = None
        self._ledger = ledger
        self._turns = turns
        self._around = around
        self._table_changed = WeakMethod(on_change)  # a cycle would keep the table in memory
        self._timer: asyncio.TimerHandle | None = None
        self._position: object = None
        self._moved_at = 0.0
        self._lobby_touched_at = 0.0

    @property
    def deadline(self) -> Due | None:
        """In play time."""
        return schedule.next_deadline(self._ledger.state, self._turns, self._lobby_touched_at)

    def watch(self) -> None:
        """Set the timer again, since something has changed."""
        state = self._ledger.state
        if (position := state.lobby or state.game) is not self._position:
            self._position = position
            self._moved_at, self._lobby_touched_at = steady_time(), self._around.clock.now()
        if not self.working:
            due = self._due()
            self._wake_in(self._begins_at(due) - steady_time() if due else math.inf)

    def stop(self) -> None:
        self._wake_in(math.inf)

    def _on_change(self) -> None:
        if table_changed := self._table_changed():
            table_changed()

    def _due(self) -> Due | None:
        """In steady time. Cards keep to their pace even while the play clock stands still."""
        state, candidates = self._ledger.state, []
        if paced := schedule.next_paced_job(state, self._turns):
            pause = self._around.pace * pace.beats_before_next_move(state)
            candidates.append(Due(self._moved_at + pause, *paced))
        if deadline := self.deadline:
            candidates.append(deadline._replace(at=self._around.clock.as_steady_time(deadline.at)))
        return min(candidates, default=None)

    def _begins_at(self, due: Due) -> float:
        """The expert searches during the pause before its card, not after it."""
        searches = due.job is Job.MOVE and self._ledger.state.setup.level is Level.EXPERT
        return due.at - SEARCH_SECONDS if searches else due.at

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if seconds <= 0:
            self.working = self._around.tasks.start(self._work())
        elif seconds < math.inf:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._wake_in, 0)

    async def _work(self) -> None:
        try:
            while (due := self._due()) and self._begins_at(due) <= steady_time():
                await self._carry_out(due)
        except Exception:
            table_id = self._ledger.table_id
            log.exception("Table %d cannot go on; trying again in %d s", table_id, RETRY_SECONDS)
            self.working = None
            self._wake_in(RETRY_SECONDS)
        else:
            self.working = None
            self.watch()

    async def _carry_out(self, due: Due) -> None:
        if due.job in _STAGE_AFTER and (turn := self._turns.of(due.seat)):
            turn.stage = _STAGE_AFTER[due.job]
            self._on_change()
            return
        log_length = self._ledger.state.log_length
        event = await self._event_for(due)
        if (early := due.at - steady_time()) > 0:
            await asyncio.sleep(early)
        async with self._ledger.lock:
            if self._due() == due and self._ledger.state.log_length == log_length:
                await self._ledger.commit(event)
                self._on_change()

    async def _event_for(self, due: Due) -> Event:
        state, seat, ai = self._ledger.state, due.seat, self._around.ai
        match due.job:
            case Job.EXPIRE:
                return events.Ended(Ending.CANCELLED if state.in_lobby else Ending.ABANDONED)
            case Job.STOP_WAITING:
                return events.StoppedWaiting()
            case Job.DEAL:
                return self._ledger.next_deal(state)

        view, turn = state.game.latest.view(seat), self._turns.of(seat)
        if pace.plays_itself(state, seat):
            return events.Moved(seat, (lowest(view.legal),), By.NOBODY)
        if state.chairs[seat].presence is Presence.AI:
            chosen = await ai.choose(view, state.setup.level, state.setup.aim)
            return events.Moved(seat, chosen, By.AI)
        chosen = await ai.choose(view, STAND_IN_LEVEL, state.setup.aim)
        return events.Moved(seat, _completed(turn.selection if turn else (), chosen), By.STAND_IN)


def _completed(selected: tuple[Card, ...], chosen: tuple[Card, ...]) -> tuple[Card, ...]:
    """What the player had picked for a pass, made up with the AI's choices."""
    return tuple(dict.fromkeys((*selected, *chosen)))[: len(chosen)]

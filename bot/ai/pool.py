"""The AI as the bot uses it: off the event loop, quick under load, and never without a move."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from bot.ai import beginner
from bot.ai.choices import Choice
from bot.engine.views import SeatView
from bot.levels import EXPERT_ROLLOUTS, Aim, Level

if TYPE_CHECKING:
    from bot.ai.computer_player import ComputerPlayer

log = logging.getLogger(__name__)

T = TypeVar("T")

SEARCH_SECONDS = 0.8
"""The most that the searches in the queue are planned to take between them."""
FEWEST_ROLLOUTS = 30
"""A smaller search is no better than the network alone."""
REPORT_EVERY = 1000


class AiPool:
    """Three threads, so that a quick move waits for no search, and a search for no review."""

    def __init__(
        self,
        rollouts: int = EXPERT_ROLLOUTS,
        player: "ComputerPlayer | None" = None,
        seed: int | None = None,
    ) -> None:
        self.rollouts = rollouts
        self._seed = seed
        self._quick, self._searching, self._studying = (ThreadPoolExecutor(1) for _ in range(3))
        self._given_player = player
        self._queued_seconds = 0.0
        self._seconds_a_ply = 1e-5
        self._budgets: list[int] = []

    def __enter__(self) -> "AiPool":
        return self

    def __exit__(self, *exception: object) -> None:
        for lane in (self._quick, self._searching, self._studying):
            lane.shutdown(wait=False, cancel_futures=True)

    def wake(self) -> Future[None]:
        """Start compiling, if no move has yet. The future is done when the search is ready too."""
        return self._waking[1]

    async def choose(self, view: SeatView, level: Level, aim: Aim = Aim.WIN) -> Choice:
        if level is Level.EASY:
            return beginner.choose(view)
        try:
            if level is Level.EXPERT:
                return await self._search(view, aim)
            return await self._run(
                self._quick, lambda player: player.choose(view, level, self._seed, aim=aim)
            )
        except Exception:
            simpler = Level.HARD if level is Level.EXPERT else Level.EASY
            log.exception("The %s AI failed, so the %s one moves", level, simpler)
            return await self.choose(view, simpler, aim)

    async def study(self, work: Callable[["ComputerPlayer"], T]) -> T:
        """For what no table is waiting on. Keep each piece short: they take turns."""
        return await self._run(self._studying, work)

    async def _search(self, view: SeatView, aim: Aim) -> Choice:
        if view.legal.bit_count() == 1 or view.public.is_passing:
            return await self.choose(view, Level.HARD, aim)
        plies = 52 - view.public.played.bit_count()
        # Each search takes half of the time that is left, so the queue never outgrows it.
        affordable = (SEARCH_SECONDS - self._queued_seconds) / 2 / (plies * self._seconds_a_ply)
        rollouts = min(self.rollouts, int(affordable))
        if rollouts < min(self.rollouts, FEWEST_ROLLOUTS) or not self.wake().done():
            self._note_budget(0)
            return await self.choose(view, Level.HARD, aim)
        self._note_budget(rollouts)

        def timed(player: "ComputerPlayer") -> Choice:
            began = time.perf_counter()
            choice = player.choose(view, Level.EXPERT, self._seed, rollouts, aim)
            # Searches that stop early say little about the slowest, so this falls only slowly.
            measured = (time.perf_counter() - began) / (plies * rollouts)
            weight = 0.3 if measured > self._seconds_a_ply else 0.03
            self._seconds_a_ply += weight * (measured - self._seconds_a_ply)
            return choice

        planned = rollouts * plies * self._seconds_a_ply
        self._queued_seconds += planned
        try:
            return await self._run(self._searching, timed)
        finally:
            self._queued_seconds -= planned

    def _note_budget(self, rollouts: int) -> None:
        self._budgets.append(rollouts)
        if len(self._budgets) == REPORT_EVERY:
            log.info(
                "The last %d expert moves had %.0f%% of the search budget; %d had no search",
                REPORT_EVERY,
                100 * sum(self._budgets) / REPORT_EVERY / self.rollouts,
                self._budgets.count(0),
            )
            self._budgets.clear()

    async def _run(self, lane: ThreadPoolExecutor, work: Callable[["ComputerPlayer"], T]) -> T:
        loop, (player, _) = asyncio.get_running_loop(), self._waking
        return await loop.run_in_executor(lane, lambda: work(player.result()))

    @cached_property
    def _waking(self) -> tuple[Future["ComputerPlayer"], Future[None]]:
        player = self._quick.submit(_wake, self._given_player)
        return player, self._searching.submit(lambda: player.result().warm_up(Level.EXPERT))


def _wake(player: "ComputerPlayer | None") -> "ComputerPlayer":
    from bot.ai.computer_player import ComputerPlayer  # Numba is slow even to import

    player = player or ComputerPlayer()
    player.warm_up(Level.HARD)
    return player

"""The AI as the bot uses it: off the event loop, quick under load, and never without a move."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bot.ai import beginner
from bot.ai.choices import Choice
from bot.ai.workers import Workers
from bot.engine.views import SeatView
from bot.levels import EXPERT_ROLLOUTS, Aim, Level

if TYPE_CHECKING:
    from bot.ai.computer_player import ComputerPlayer

log = logging.getLogger(__name__)


SEARCH_SECONDS = 0.8
"""The longest that a search is planned to take, its wait in the queue included."""
FEWEST_ROLLOUTS = 60
"""A smaller search is no better than `hard`."""
REPORT_EVERY = 1000


class AiPool:
    """Four queues, so that a quick move waits for no search, and nothing for a review.

    Searches use `cores` threads, by default one for each core but the event loop's. Their
    arithmetic runs without the GIL. Compiled code is kept in the `cache` folder, if there is one.
    """

    def __init__(
        self,
        rollouts: int = EXPERT_ROLLOUTS,
        player: ComputerPlayer | None = None,
        seed: int | None = None,
        cache: Path | None = None,
        cores: int | None = None,
    ) -> None:
        self.rollouts = rollouts
        self._given_player, self._seed, self._cache = player, seed, cache
        cores = cores or max(1, (os.process_cpu_count() or 1) - 1)
        self._quick = Workers(1, "quick moves")
        self._searching = Workers(cores, "searches")
        self._hinting = Workers(cores, "hints")
        self._studying = Workers(cores, "reviews")
        self._planned_seconds: list[float] = []
        self._seconds_a_rollout = 5e-4
        self._budgets: list[int] = []

    def __enter__(self) -> AiPool:
        return self

    def __exit__(self, *exception: object) -> None:
        for workers in (self._quick, self._searching, self._hinting, self._studying):
            workers.close()

    def wake(self) -> Future[None]:
        """Start compiling, if no move has yet. The future is done when the search is ready too."""
        return self._waking[1]

    async def choose(self, view: SeatView, level: Level, aim: Aim = Aim.WIN) -> Choice:
        if level is Level.EASY:  # it needs no compiled code, so it is there when all else fails
            return beginner.choose(view)
        try:
            if level is Level.EXPERT and view.legal.bit_count() > 1 and not view.public.is_passing:
                return await self._search(view, aim)
            return await self._run(
                self._quick, lambda player: player.choose(view, level, self._seed, aim=aim)
            )
        except Exception:
            simpler = Level.HARD if level is Level.EXPERT else Level.EASY
            log.exception("The %s AI failed, so the %s one moves", level, simpler)
            return await self.choose(view, simpler, aim)

    def advise[T](self, work: Callable[[ComputerPlayer], T]) -> asyncio.Future[T]:
        """For what a player on turn may be waiting on. Cancel it when they no longer can be."""
        return self._run(self._hinting, work)

    async def study[T](self, work: Callable[[ComputerPlayer], T]) -> T:
        """For what no table is waiting on. Keep each piece short: they take turns."""
        return await self._run(self._studying, work)

    async def _search(self, view: SeatView, aim: Aim) -> Choice:
        # Each search takes half of the time that is left, so the queue never outgrows it.
        seconds_left = SEARCH_SECONDS - sum(self._planned_seconds) / self._searching.count
        rollouts = min(self.rollouts, int(seconds_left / 2 / self._seconds_a_rollout))
        fewest = min(self.rollouts, FEWEST_ROLLOUTS)
        if not self._planned_seconds:
            # Only a search corrects the estimate, so one stall must not stop them for good.
            rollouts = max(rollouts, fewest)
        if rollouts < fewest or not self.wake().done():
            self._note_budget(0)
            return await self.choose(view, Level.HARD, aim)
        self._note_budget(rollouts)

        def timed(player: ComputerPlayer) -> Choice:
            began = time.perf_counter()
            choice = player.choose(view, Level.EXPERT, self._seed, rollouts, aim)
            # Searches that stop early say little about the slowest, so this falls only slowly.
            measured = (time.perf_counter() - began) / rollouts
            weight = 0.3 if measured > self._seconds_a_rollout else 0.03
            self._seconds_a_rollout += weight * (measured - self._seconds_a_rollout)
            return choice

        planned = rollouts * self._seconds_a_rollout
        self._planned_seconds.append(planned)
        try:
            return await self._run(self._searching, timed)
        finally:
            self._planned_seconds.remove(planned)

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

    def _run[T](self, workers: Workers, work: Callable[[ComputerPlayer], T]) -> asyncio.Future[T]:
        player, _ = self._waking
        return asyncio.wrap_future(workers.submit(lambda: work(player.result())))

    @cached_property
    def _waking(self) -> tuple[Future[ComputerPlayer], Future[None]]:
        player = self._quick.submit(self._load_player)
        return player, self._searching.submit(lambda: player.result().warm_up(Level.EXPERT))

    def _load_player(self) -> ComputerPlayer:
        from bot.ai.computer_player import ComputerPlayer  # Numba is slow even to import

        player = self._given_player or ComputerPlayer(cache=self._cache)
        player.warm_up(Level.HARD)
        return player

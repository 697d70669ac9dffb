"""Notices when the event loop has more to do than it can do promptly."""

import time

from bot.ui.delivery.limiter import Limits

BURST_SECONDS = 0.1
"""This much work beyond the loop's share is not yet a crowd."""
MEASURE_SECONDS = 0.02
"""Reading a thread's time is a system call, at which the thread may lose its core."""
LOOK_AGAIN_SECONDS = 4


class Crowding:
    """Over half of what a game sends only shows players the others' cards, and can wait."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._excess = 0.0
        self._cpu, self._measured_at = time.thread_time(), time.monotonic()

    def seconds_to_wait(self, since_drawn: float) -> float:
        """Before redrawing the hand of someone who is only watching."""
        left = self._limits.watching_seconds - since_drawn
        return min(left, LOOK_AGAIN_SECONDS) if left > 0 and self._is_crowded() else 0

    def _is_crowded(self) -> bool:
        if (passed := time.monotonic() - self._measured_at) >= MEASURE_SECONDS:
            used = time.thread_time() - self._cpu
            self._measured_at += passed
            self._cpu += used
            excess = self._excess + used - self._limits.loop_share * passed
            self._excess = min(max(excess, 0), 2 * BURST_SECONDS)
        return self._excess > BURST_SECONDS

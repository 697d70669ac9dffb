"""Play time: the seconds for which players have been able to move."""

import asyncio
import math
from collections.abc import Callable, Hashable

BLIP_SECONDS = 3
"""A shorter outage hinders nobody."""


def steady_time() -> float:
    """It never steps, whatever is done to the system's clock."""
    return asyncio.get_running_loop().time()


class PlayClock:
    """Every deadline is a play time, so that an outage or a restart moves them all on at once."""

    def __init__(
        self, time_of_day: Callable[[], float], on_restart: Callable[[bool], None]
    ) -> None:
        """`on_restart` is told whether the clock stood still for longer than a blip."""
        self.time_of_day = time_of_day
        self._on_restart = on_restart
        self._stopped_by: set[Hashable] = set()
        self._stopped_at: float | None = None
        self._behind_steady_time = 0.0
        self._behind_time_of_day = 0.0

    def set(self, play_time: float) -> None:
        self._behind_steady_time = self._last_running_at() - play_time

    def now(self) -> float:
        return self._last_running_at() - self._behind_steady_time

    def stop(self, cause: Hashable) -> None:
        self._stopped_at = self._last_running_at()
        self._stopped_by.add(cause)

    def start(self, cause: Hashable) -> None:
        """It runs once every cause that stopped it is gone."""
        self._stopped_by.discard(cause)
        if self._stopped_at is not None and not self._stopped_by:
            lost, self._stopped_at = steady_time() - self._stopped_at, None
            self._behind_steady_time += lost
            self._on_restart(lost > BLIP_SECONDS)

    def as_steady_time(self, play_time: float) -> float:
        """When the clock will read this: never, while it stands still."""
        return play_time + self._behind_steady_time if self._stopped_at is None else math.inf

    def as_time_of_day(self, play_time: float) -> float:
        # Kept until it is a second out, or a deadline would flicker between two figures.
        if abs((gap := self.time_of_day() - self.now()) - self._behind_time_of_day) > 1:
            self._behind_time_of_day = gap
        return play_time + self._behind_time_of_day

    def _last_running_at(self) -> float:
        return steady_time() if self._stopped_at is None else self._stopped_at

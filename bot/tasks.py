"""Background work that is kept alive, logged if it fails, and waited for at the end."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger(__name__)

type Work = Coroutine[Any, Any, None]


class Tasks:
    """Unlike in a `TaskGroup`, one task's failure leaves the others running."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self.is_closed = False

    def start(self, work: Work) -> asyncio.Task[None] | None:
        if self.is_closed:
            work.close()
            return None
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def start_in(self, seconds: float, job: Callable[[], Work]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, lambda: self.start(job()))

    @contextmanager
    def including_this_task(self) -> Iterator[None]:
        task: Any = asyncio.current_task()
        self._running.add(task)
        try:
            yield
        finally:
            self._running.discard(task)

    async def close(self, grace_seconds: float = 0) -> None:
        """Start nothing more, and cancel whatever outlasts the grace."""
        self.is_closed = True
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=grace_seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)

"""Threads that never hold up the program's exit."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any


class Workers:
    """Like `ThreadPoolExecutor`, whose threads Python waits for even if they are compiling."""

    def __init__(self, count: int, name: str) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._closed = False
        self.count = count
        for _ in range(count):
            Thread(target=self._work, name=name, daemon=True).start()

    def submit[T](self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        if self._closed:
            future.cancel()
        else:
            self._jobs.put((future, job))
        return future

    def close(self) -> None:
        """Cancel the jobs that have not begun, and wait for none."""
        self._closed = True
        for _ in range(self.count):
            self._jobs.put(None)

    def _work(self) -> None:
        for future, job in iter(self._jobs.get, None):
            if self._closed:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:
                    future.set_exception(error)

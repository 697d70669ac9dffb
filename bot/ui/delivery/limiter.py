"""Shares out the requests that Discord counts, the most urgent first."""

import asyncio
from collections import deque
from enum import IntEnum, auto
from typing import NamedTuple


class Urgency(IntEnum):
    ON_TURN = auto()
    HAND = auto()
    RESULT = auto()
    BOARD = auto()


class Limits(NamedTuple):
    """A little under Discord's, since requests bunch on the way and discord.py retries some."""

    per_second: float = 42
    burst: int = 4
    per_channel: int = 5
    channel_seconds: float = 5.2


Ticket = asyncio.Future[bool]
"""Comes true when its holder may make one request. The holder gives it up by making it false."""


class Limiter:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._queues: dict[Urgency, deque[tuple[Ticket, int | None]]] = {
            urgency: deque() for urgency in Urgency
        }
        self._credit = float(limits.burst)
        self._credited_at = 0.0
        self._recent: dict[int, deque[float]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def ticket(self, urgency: Urgency, channel_id: int | None = None) -> Ticket:
        ticket: Ticket = asyncio.get_running_loop().create_future()
        self._queue(urgency, ticket, channel_id)
        return ticket

    def _queue(self, urgency: Urgency, ticket: Ticket, channel_id: int | None) -> None:
        self._queues[urgency].append((ticket, channel_id))
        if not self._timer:
            self._serve()

    def _serve(self) -> None:
        loop, limits = asyncio.get_running_loop(), self._limits
        now = loop.time()
        earned = max(0, now - self._credited_at) * limits.per_second
        self._credit, self._credited_at = min(limits.burst, self._credit + earned), now
        self._timer = None
        self._forget_before(now - limits.channel_seconds)
        for urgency, queue in self._queues.items():
            while queue:
                if self._credit < 1:
                    wait = (1 - self._credit) / limits.per_second
                    self._timer = loop.call_later(wait, self._serve)
                    return
                ticket, channel_id = queue.popleft()
                if ticket.done():
                    continue
                if channel_id and (wait := self._take_channel_slot(channel_id, now)):
                    loop.call_later(wait, self._queue, urgency, ticket, channel_id)
                    continue
                self._credit -= 1
                ticket.set_result(True)

    def _take_channel_slot(self, channel_id: int, now: float) -> float:
        """Returns 0, or else how long until the channel has a slot."""
        recent = self._recent.get(channel_id) or deque(maxlen=self._limits.per_channel)
        if len(recent) == recent.maxlen and recent[0] + self._limits.channel_seconds > now:
            return recent[0] + self._limits.channel_seconds - now
        recent.append(now)
        self._recent.pop(channel_id, None)
        self._recent[channel_id] = recent  # last, which keeps the stalest channel first
        return 0

    def _forget_before(self, cutoff: float) -> None:
        while self._recent and self._recent[stalest := next(iter(self._recent))][-1] <= cutoff:
            del self._recent[stalest]

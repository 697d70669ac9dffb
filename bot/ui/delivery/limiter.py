"""Shares out the requests that Discord counts, the most urgent first."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum, auto
from typing import NamedTuple


class Urgency(IntEnum):
    ON_TURN = auto()
    HAND = auto()
    WATCHING = auto()
    """The hand of someone who is waiting for the others to move."""
    RESULT = auto()
    BOARD = auto()
    BACKLOG = auto()
    """Redrawing, after a restart, what has probably not changed."""


class Limits(NamedTuple):
    """A little under Discord's, since discord.py retries some requests by itself."""

    overall: int = 47
    overall_seconds: float = 1
    spacing_seconds: float = 1 / 43
    """Spread out, requests leave a gap soon for one that is more urgent."""
    burst: int = 4
    per_channel: int = 5
    channel_seconds: float = 5.2
    per_token: int = 4
    """Of about five; the last is kept for telling a player that it is their turn."""
    token_seconds: float = 2
    loop_share: float = 0.5
    """Of a core. While the event loop takes more, those who are watching see fewer steps."""
    watching_seconds: float = 20
    """Even then, their hands are redrawn this often."""


HUNG_SECONDS = 5
"""A request that has had no answer for this long stops holding up the others."""

Ticket = asyncio.Future[bool]
"""Comes true when its holder may make one request. The holder gives it up by making it false."""


class Limiter:
    """A request counts until a second after its answer, so no delay can bunch up too many."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._queues: dict[Urgency, deque[tuple[Ticket, int | None]]] = {
            urgency: deque() for urgency in Urgency
        }
        self._in_flight: dict[Ticket, float] = {}
        self._answered_at: deque[float] = deque()
        self._spaced_until = 0.0
        self._recent: dict[int, deque[float]] = {}
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(
        self, urgency: Urgency, channel_id: int | None = None, ticket: Ticket | None = None
    ) -> AsyncIterator[bool]:
        """Wait to make one request, inside the block. False if the ticket was given up."""
        loop = asyncio.get_running_loop()
        ticket = ticket or loop.create_future()
        self._queue(urgency, ticket, channel_id)
        try:
            yield await ticket
        finally:
            if self._in_flight.pop(ticket, None) is not None:
                self._answered_at.append(loop.time())

    def _queue(self, urgency: Urgency, ticket: Ticket, channel_id: int | None) -> None:
        self._queues[urgency].append((ticket, channel_id))
        if not self._timer:
            self._serve()

    def _serve(self) -> None:
        loop, limits = asyncio.get_running_loop(), self.limits
        now, self._timer = loop.time(), None
        self._forget_the_past(now)
        for urgency, queue in self._queues.items():
            while queue:
                is_full = len(self._in_flight) + len(self._answered_at) >= limits.overall
                if (
                    is_full
                    or self._spaced_until > now + (limits.burst - 1) * limits.spacing_seconds
                ):
                    self._timer = loop.call_later(limits.spacing_seconds, self._serve)
                    return
                ticket, channel_id = queue.popleft()
                if ticket.done():
                    continue
                if channel_id and (wait := self._take_channel_slot(channel_id, now)):
                    loop.call_later(wait, self._queue, urgency, ticket, channel_id)
                    continue
                self._in_flight[ticket] = now
                self._spaced_until = max(self._spaced_until, now) + limits.spacing_seconds
                ticket.set_result(True)

    def _take_channel_slot(self, channel_id: int, now: float) -> float:
        """Returns 0, or else how long until the channel has a slot."""
        recent = self._recent.get(channel_id) or deque(maxlen=self.limits.per_channel)
        if len(recent) == recent.maxlen and recent[0] + self.limits.channel_seconds > now:
            return recent[0] + self.limits.channel_seconds - now
        recent.append(now)
        self._recent.pop(channel_id, None)
        self._recent[channel_id] = recent  # last, which keeps the stalest channel first
        return 0

    def _forget_the_past(self, now: float) -> None:
        while self._answered_at and self._answered_at[0] + self.limits.overall_seconds <= now:
            self._answered_at.popleft()
        for ticket, since in list(self._in_flight.items()):
            if since + HUNG_SECONDS <= now:
                del self._in_flight[ticket]
        cutoff = now - self.limits.channel_seconds
        while self._recent and self._recent[stalest := next(iter(self._recent))][-1] <= cutoff:
            del self._recent[stalest]

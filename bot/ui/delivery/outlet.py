"""One message, kept up to date: the loop that carries out what `decisions` says."""

import asyncio
import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.errors import StorageError
from bot.store.messages import Address, Slot
from bot.ui.delivery import decisions
from bot.ui.delivery.api import Api
from bot.ui.delivery.decisions import MessageState, Now, Request, Response, Token, Verb, Wait
from bot.ui.delivery.failures import (
    REQUEST_ERRORS,
    Failure,
    classify,
    classify_opening_dm,
    describe,
    retry_seconds,
)
from bot.ui.delivery.limiter import Ticket, Urgency
from bot.ui.layout import Screen
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

FAILURES_BEFORE_DELAY = 2


@dataclass(frozen=True)
class Source:
    """What an outlet shows, and whom it tells how that went."""

    slot: Slot
    draw: Callable[[], Screen | None]
    """The newest view, or None if there should be no message."""
    urgency: Callable[[], Urgency]
    on_rest: Callable[[], None]
    on_delay: Callable[[], None]
    recipient_id: int | None = None


class Outlet:
    def __init__(self, api: Api, source: Source, state: MessageState) -> None:
        self.state = state
        self.wanted: Screen | None = None
        self._api = api
        self._source = source
        self._is_outdated = False
        self._drawn_at = -math.inf
        self._holds = 0
        self._deletions = 0
        self._next_step: asyncio.Handle | None = None
        self._queued: tuple[Ticket, Urgency] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._next_step or self._queued or self._holds or self.state.in_flight)

    @property
    def is_done(self) -> bool:
        """Nothing would be lost by letting go of it."""
        return not self.is_busy and not self._deletions

    @property
    def has_token(self) -> bool:
        return self.state.live_token(_now()) is not None

    def refresh(self, *, anew: bool = False) -> None:
        """Bring the message up to date soon; with `anew`, by sending it again."""
        self._is_outdated = True
        if anew:
            self.state = decisions.after_asking_anew(self.state, _now())
        self._step_in(0)

    def offer(self, reply: Reply) -> None:
        """Where the bot cannot post, this reply may be the only way to send a message."""
        self.state = replace(self.state, spare_token=_token(reply.for_another_message()))

    @contextmanager
    def held(self) -> Iterator[None]:
        """Send nothing meanwhile, since the answer to a press is about to show it all."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self._step_in(0)

    async def recognise(self, pressed: discord.Message) -> None:
        """Save where the message is before acting on a press, or a kill could double it."""
        if not self.state.address.message_id:
            self.state = decisions.after_recognising(self.state, pressed.channel.id, pressed.id)
            self.refresh()
        if self.state.address.generation != self.state.saved.generation:
            await self._api.addresses.save(self._source.slot, self.state.address)

    async def answer_press(self, reply: Reply, pressed: discord.Message) -> None:
        """Answer a press on this message with its newest view, and keep the token."""
        response = decisions.response_to_press(self.state, pressed.id, _now())
        self.state = decisions.after_recognising(self.state, pressed.channel.id, pressed.id)
        self._is_outdated = True
        if response is Response.REPLACE:
            await self.answer_with_message(reply)
        elif response is Response.UPDATE and (screen := self._newest()):
            await self._answer(Verb.ANSWER_WITH_UPDATE, screen, reply)
        else:
            with self.held():
                await reply.acknowledge()
                if self.state.address.message_id == pressed.id:
                    self.state = decisions.after_queueing(self.state, _token(reply))
                elif not self.state.has_bot:
                    await reply.delete()

    async def answer_with_message(self, reply: Reply) -> None:
        """Show the message afresh, in answer to this interaction."""
        self._is_outdated = True
        if self._is_safer_to_post(reply):
            await self._acknowledge_and_post(reply)
        elif screen := self._newest():
            await self._answer(Verb.ANSWER_WITH_MESSAGE, screen, reply)

    def _is_safer_to_post(self, reply: Reply) -> bool:
        """A reply has no nonce, so it is never found again if its receipt is lost.

        It is still the way to give a command the message that it must have for an answer, and
        to open a slot. Not once it has been put off: a follow-up that is retried arrives twice.
        """
        is_in_use = self.state.address.message_id or self.state.in_flight
        is_needed = _is_command(reply) or not is_in_use
        return self.state.can_post and (reply.is_answered or not is_needed)

    async def _acknowledge_and_post(self, reply: Reply) -> None:
        with self.held():
            self.refresh(anew=True)
            await reply.acknowledge()
            if _is_command(reply):
                await reply.delete()
            else:
                self.offer(reply)

    async def _answer(self, verb: Verb, screen: Screen, reply: Reply) -> None:
        request = Request(verb, self.state.address, _now().steady, screen, _token(reply))
        self.state = decisions.after_starting(self.state, request)
        await self._make(request)

    def _newest(self) -> Screen | None:
        if self._is_outdated:
            self._is_outdated, self.wanted = False, self._source.draw()
            self._drawn_at = _now().steady
        return self.wanted

    def _put_off(self) -> Wait | None:
        """This comes before drawing, which is a large part of what an edit costs."""
        shown = self.state.shown
        if not self._is_outdated or not shown or shown.turn or self.state.is_wanted_anew:
            return None
        if self._source.urgency() is not Urgency.WATCHING:
            return None
        seconds = self._api.crowding.seconds_to_wait(_now().steady - self._drawn_at)
        return Wait(seconds) if seconds else None

    def _decide(self) -> Request | Wait | None:
        if self._holds or self.state.in_flight:
            return None
        return decisions.next_request(self.state, self._newest(), _now(), self._api.limiter.limits)

    def _step_in(self, seconds: float) -> None:
        if self._next_step:
            self._next_step.cancel()
        loop = asyncio.get_running_loop()
        self._next_step = (
            loop.call_later(seconds, self._step) if seconds else loop.call_soon(self._step)
        )

    def _step(self) -> None:
        self._next_step = None
        if self._api.tasks.is_closed:
            self._holds += 1  # so it stays behind, and the next start catches up
            return
        decided = self._put_off() or self._decide()
        if isinstance(decided, Request) and decided.verb.is_counted:
            self._queue(self._source.urgency())
            return
        self._leave_queue()
        if isinstance(decided, Wait):
            self._step_in(decided.seconds)
        elif decided:
            self.state = decisions.after_starting(self.state, decided)
            self._api.tasks.start(self._make(decided))
        elif not self.is_busy:
            self._source.on_rest()

    def _queue(self, urgency: Urgency) -> None:
        if not self._queued or self._queued[1] != urgency:
            self._leave_queue()
            self._queued = asyncio.get_running_loop().create_future(), urgency
            self._api.tasks.start(self._take_turn(*self._queued))

    def _leave_queue(self) -> None:
        if self._queued and not self._queued[0].done():
            self._queued[0].set_result(False)
        self._queued = None

    async def _take_turn(self, ticket: Ticket, urgency: Urgency) -> None:
        async with self._api.limiter.turn(urgency, self.state.address.channel_id, ticket):
            if not self._queued or self._queued[0] is not ticket:
                return
            self._queued, self._is_outdated = None, True  # a deadline counts from the sending
            if isinstance(decided := self._decide(), Request):
                self.state = decisions.after_starting(self.state, decided)
                await self._make(decided)
            else:
                self._step_in(0)

    async def _make(self, request: Request) -> None:
        source, state = self._source, self.state
        try:
            if request.verb is Verb.DELETE_SUPERSEDED:
                self._deletions += 1
                self._api.tasks.start(self._delete(request.address))
            made = await self._api.make(
                request,
                source.slot,
                recipient_id=source.recipient_id,
                is_ephemeral=state.is_ephemeral,
            )
        except Exception as error:
            self.state = decisions.after_failure(
                self.state, request, self._judge(request, error), _now()
            )
            if self.state.failures >= FAILURES_BEFORE_DELAY:
                source.on_delay()
        else:
            self.state = decisions.after_success(self.state, request, made, _now())
        self._step_in(0)

    async def _delete(self, address: Address, failures: int = 0) -> None:
        """Beside the message's own requests, which need not wait for it."""
        if not self.state.has_bot or await self._api.delete(address):
            self.state = decisions.after_deleting(self.state, address)
            self._deletions -= 1
            self._step_in(0)
        else:
            again = partial(self._delete, address, failures + 1)
            self._api.tasks.start_in(retry_seconds(failures + 1), again)

    def _judge(self, request: Request, error: Exception) -> Failure:
        table_id, name, _ = self._source.slot
        kind = name.rstrip("0123456789")  # the number is a player's
        if not isinstance(error, (*REQUEST_ERRORS, StorageError)):
            log.error("The %s message of %d failed", kind, table_id, exc_info=error)
            return Failure.REJECTED
        failure = (classify_opening_dm if request.verb is Verb.OPEN_DM else classify)(error)
        if failure is Failure.LOGGED_OUT and not request.token:
            self._api.logged_out.set()
            return Failure.TRANSIENT
        level = logging.ERROR if failure is Failure.REJECTED else logging.INFO
        log.log(
            level,
            "The %s message of %d: %s (%s)",
            kind,
            table_id,
            failure.name.lower(),
            describe(error),
        )
        return failure


def _now() -> Now:
    return Now(asyncio.get_running_loop().time(), discord.utils.utcnow().timestamp())


def _is_command(reply: Reply) -> bool:
    return reply.interaction.type is discord.InteractionType.application_command


def _token(reply: Reply) -> Token:
    if pressed := reply.interaction.message:
        pressed.components = []  # by far its largest part, and of no more use
    return Token(reply, reply.expires_at)

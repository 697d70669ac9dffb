"""One message, kept up to date."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.store.database import StorageError
from bot.store.messages import Address
from bot.ui.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from bot.ui.delivery.limiter import Ticket, Urgency
from bot.ui.delivery.placement import Placement
from bot.ui.delivery.wire import FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS, Wire
from bot.ui.layout import Screen
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

TOKEN_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Slot:
    """Which message an outlet looks after."""

    table_id: int
    name: str
    draw: Callable[[], Screen | None]
    """The newest view, or None if there should be no message."""
    urgency: Callable[[], Urgency]
    on_rest: Callable[[], Awaitable[None]]
    resumed: bool
    """An earlier run of the bot may have posted it without saving its address."""
    channel_id: int | None = None
    recipient_id: int | None = None
    """For a DM. With neither this nor a channel, the message is a private one: only an
    interaction can make it, and only that interaction's token can edit it."""


class Outlet:
    """Has one request in flight at most, always for the newest view, and retries what fails."""

    def __init__(self, wire: Wire, slot: Slot) -> None:
        self.is_shut_out = False
        self.is_busy = False
        self._wire = wire
        self._slot = slot
        self._is_private = not slot.channel_id and not slot.recipient_id
        self._place = Placement(wire, slot.table_id, slot.name)
        self._shown: Screen | None = None
        self._reply: Reply | None = None
        self._token_used_at: deque[float] = deque(maxlen=wire.limiter.limits.per_token)
        self._in_flight = asyncio.Lock()
        self._waiting: tuple[Ticket, Urgency] | None = None
        self._outdated = False
        self._wanted_anew = False
        self._may_have_posted = slot.resumed

    @property
    def message_id(self) -> int | None:
        return self._place.address.message_id

    @property
    def may_exist(self) -> bool:
        return self._place.may_exist or self.is_busy

    @property
    def has_token(self) -> bool:
        if self._reply and not self._reply.is_fresh:
            self._reply = None
        return self._reply is not None

    def refresh(self, *, anew: bool = False) -> None:
        """Bring the message up to date soon; with `anew`, by sending it again."""
        self._outdated = True
        if anew:
            self._wanted_anew, self.is_shut_out = True, False
        if self._waiting:
            ticket, urgency = self._waiting
            if not ticket.done() and (self._can_use_token() or urgency != self._slot.urgency()):
                ticket.set_result(False)
        if not self.is_busy:
            self.is_busy = True
            self._wire.tasks.start(self._catch_up())

    def refresh_if_posted(self) -> None:
        async def look_it_up() -> None:
            await self._place.load()
            if self.message_id:
                self.refresh()

        self._wire.tasks.start(look_it_up())

    async def recognise(self, pressed: discord.Message) -> None:
        """Save where the message is before acting on a press, or a kill could double it."""
        await self._place.load()
        if not self.message_id:
            self._move_to(pressed.channel.id, pressed.id)
            self.refresh()
        await self._place.settle()

    async def answer_press(self, reply: Reply, pressed: discord.Message) -> None:
        """Answer a press on this message with its newest view, and keep the token."""
        try:
            await self._place.load()
            if self._in_flight.locked() or reply.is_answered:
                # Edits through two tokens can land out of order, so this one must queue.
                await reply.acknowledge()
            async with self._in_flight:
                if not self._is_private and pressed.id < (self.message_id or 0):
                    await reply.acknowledge()
                    self._place.discard(Address(pressed.channel.id, pressed.id))
                    return
                self._move_to(pressed.channel.id, pressed.id)
                self._shown = None
                screen = self._slot.draw()
                if screen and not reply.is_answered:
                    await reply.update(screen)
                    self._showing(screen)
                self._keep_token(reply)
        finally:
            self.refresh()

    async def answer_with_message(self, reply: Reply) -> None:
        """Make the reply to this interaction the message from now on."""
        try:
            if self._in_flight.locked():
                await reply.acknowledge()
            async with self._in_flight:
                await self._place.load()
                if not (screen := self._slot.draw()):
                    return
                if self._is_private:
                    await reply.tell(screen)
                elif await reply.post(screen):
                    self._move_to(reply.interaction.channel_id, await reply.posted_id())
                else:
                    self.refresh(anew=True)
                    await reply.tell("Here it comes.")
                    return
                self._keep_token(reply)
                self._showing(screen)
        finally:
            self.refresh()

    async def _catch_up(self) -> None:
        pause = FIRST_RETRY_SECONDS
        try:
            while self._outdated:
                self._outdated = False
                try:
                    await self._update()
                except (*REQUEST_ERRORS, StorageError) as error:
                    self._outdated = True
                    self._log(logging.INFO, "will be tried again", error)
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, LAST_RETRY_SECONDS)
        finally:
            self.is_busy = False
        await self._slot.on_rest()

    async def _update(self) -> None:
        await self._place.load()
        await self._place.settle()
        while self._must_spare_token():  # noqa: ASYNC110
            await asyncio.sleep(TOKEN_POLL_SECONDS)
        async with self._in_flight:
            if self._can_use_token():
                await self._attempt(self._edit_by_token)
            needs_request = self._is_counted() and self._needs_counted_request()
        if needs_request:
            await self._take_turn()
        await self._place.settle()

    async def _take_turn(self) -> None:
        ticket, urgency = asyncio.get_running_loop().create_future(), self._slot.urgency()
        self._waiting = ticket, urgency
        async with self._wire.limiter.turn(urgency, self._channel_id, ticket) as granted:
            self._waiting = None
            if granted:
                async with self._in_flight:
                    await self._attempt(self._make_counted_request)

    def _is_counted(self) -> bool:
        return not (self._is_private or self.is_shut_out or self._can_use_token())

    def _can_use_token(self) -> bool:
        return self.has_token and not self._wanted_anew

    def _keep_token(self, reply: Reply) -> None:
        self._reply = reply
        reply.interaction.message = None  # by far its largest part, and of no more use
        self._token_used_at.clear()

    def _must_spare_token(self) -> bool:
        used_at, now = self._token_used_at, asyncio.get_running_loop().time()
        if len(used_at) != used_at.maxlen or self._slot.urgency() is Urgency.ON_TURN:
            return False
        return now < used_at[0] + self._wire.limiter.limits.token_seconds

    def _needs_counted_request(self) -> bool:
        if not (screen := self._slot.draw()):
            self._move_to(None, None)
            return False
        if self._wanted_anew or not self._shown:
            return True
        return screen != self._shown and (screen.gist is None or screen.gist != self._shown.gist)

    @property
    def _channel_id(self) -> int | None:
        return self._slot.channel_id or self._place.address.channel_id

    async def _edit_by_token(self) -> None:
        screen = self._slot.draw()
        if not screen:
            self._reply = None
        elif screen != self._shown and self._reply:
            self._shown = None
            await self._reply.edit(screen)
            self._token_used_at.append(asyncio.get_running_loop().time())
            self._showing(screen)

    async def _make_counted_request(self) -> None:
        screen = self._slot.draw()
        if not screen or not self._is_counted():
            self._outdated = True
        elif not self._channel_id:
            assert self._slot.recipient_id
            dm = await self._wire.client.create_dm(discord.Object(self._slot.recipient_id))
            self._place.address = self._place.address._replace(channel_id=dm.id)
            self._outdated = True
        elif self.message_id and not self._wanted_anew:
            self._shown = None
            await self._wire.message(self._place.address).edit(**await screen.to_edit())
            self._showing(screen)
        else:
            await self._post(self._channel_id, screen)

    async def _post(self, channel_id: int, screen: Screen) -> None:
        nonce = self._place.nonce
        may_be_repeat, self._may_have_posted = self._may_have_posted, True
        message = await self._wire.channel(channel_id).send(nonce=nonce, **await screen.to_send())
        self._move_to(channel_id, message.id)
        self._may_have_posted = False
        if may_be_repeat:
            # Discord answers a repeated nonce with the first message, whose view may be older.
            self._outdated = True
        else:
            self._showing(screen)

    async def _attempt(self, request: Callable[[], Awaitable[None]]) -> None:
        """Make a request, and raise only if the same one is worth making again."""
        by_token = request == self._edit_by_token
        posting = self._wanted_anew or not self.message_id
        try:
            await request()
        except REQUEST_ERRORS as error:
            failure = classify(error)
            if failure is Failure.PASSING:
                raise
            if failure is Failure.LOGGED_OUT and not by_token:
                self._wire.logged_out.set()
                raise
            if failure is Failure.OUR_FAULT:
                self._log(logging.ERROR, "was rejected", error)
            elif by_token:
                self._reply = None
                self._wanted_anew |= failure is Failure.UNEDITABLE and not self._is_private
            elif failure is Failure.UNEDITABLE and not posting:
                self._wanted_anew = self._outdated = True
            else:
                self._log(logging.INFO, "cannot be delivered", error)
                self.is_shut_out, self._wanted_anew = True, False

    def _showing(self, screen: Screen) -> None:
        self._shown = screen
        if screen.on_shown:
            screen.on_shown()

    def _move_to(self, channel_id: int | None, message_id: int | None) -> None:
        self.is_shut_out = False
        if self._is_private or message_id == self.message_id:
            return
        self._place.move_to(channel_id, message_id)
        self._shown, self._reply, self._wanted_anew = None, None, False

    def _log(self, level: int, what: str, error: Exception) -> None:
        cause = describe(error)
        log.log(level, "Table %d: %s %s (%s)", self._slot.table_id, self._slot.name, what, cause)

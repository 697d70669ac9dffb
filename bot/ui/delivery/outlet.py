"""One message, kept up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.store.database import StorageError
from bot.store.messages import Address, Messages
from bot.tasks import Tasks
from bot.ui.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from bot.ui.delivery.limiter import Limiter, Ticket, Urgency
from bot.ui.layout import Screen
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 30


@dataclass(frozen=True)
class Wire:
    """What all outlets share."""

    client: discord.Client
    messages: Messages
    limiter: Limiter
    tasks: Tasks

    def channel(self, channel_id: int) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(channel_id)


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
        self._address = Address()
        self._saved_address = Address() if self._is_private else None
        self._shown: Screen | None = None
        self._reply: Reply | None = None
        self._in_flight = asyncio.Lock()
        self._waiting: tuple[Ticket, Urgency] | None = None
        self._outdated = False
        self._wanted_anew = False
        self._may_have_posted = slot.resumed
        self._superseded: list[Address] = []

    @property
    def message_id(self) -> int | None:
        return self._address.message_id

    @property
    def may_exist(self) -> bool:
        return self._saved_address is None or self.message_id is not None or self.is_busy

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

    async def answer_press(self, reply: Reply, pressed: discord.Message) -> None:
        """Answer a press on this message with its newest view, and keep the token."""
        try:
            await self._load()
            if self._in_flight.locked() or reply.is_answered:
                # Edits through two tokens can land out of order, so this one must queue.
                await reply.acknowledge()
            async with self._in_flight:
                if not self._is_private and pressed.id < (self.message_id or 0):
                    await reply.acknowledge()
                    self._superseded.append(Address(pressed.channel.id, pressed.id))
                    return
                self._move_to(pressed.channel.id, pressed.id)
                self._shown = None
                screen = self._slot.draw()
                if screen and not reply.is_answered:
                    await reply.update(screen)
                    self._showing(screen)
                self._reply = reply
        finally:
            self.refresh()

    async def answer_with_message(self, reply: Reply) -> None:
        """Make the reply to this interaction the message from now on."""
        try:
            if self._in_flight.locked():
                await reply.acknowledge()
            async with self._in_flight:
                await self._load()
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
                self._reply = reply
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
        await self._load()
        async with self._in_flight:
            if self._can_use_token():
                await self._attempt(self._edit_by_token)
            needs_request = self._is_counted() and self._needs_counted_request()
        if needs_request and await self._wait_for_ticket():
            async with self._in_flight:
                await self._attempt(self._make_counted_request)
        await self._tidy()

    def _is_counted(self) -> bool:
        return not (self._is_private or self.is_shut_out or self._can_use_token())

    def _can_use_token(self) -> bool:
        return self.has_token and not self._wanted_anew

    def _needs_counted_request(self) -> bool:
        if not (screen := self._slot.draw()):
            self._move_to(None, None)
            return False
        if self._wanted_anew or not self._shown:
            return True
        return screen != self._shown and (screen.gist is None or screen.gist != self._shown.gist)

    async def _wait_for_ticket(self) -> bool:
        urgency = self._slot.urgency()
        ticket = self._wire.limiter.ticket(urgency, self._channel_id)
        self._waiting = ticket, urgency
        try:
            return await ticket
        finally:
            self._waiting = None

    @property
    def _channel_id(self) -> int | None:
        return self._slot.channel_id or self._address.channel_id

    async def _edit_by_token(self) -> None:
        screen = self._slot.draw()
        if not screen:
            self._reply = None
        elif screen != self._shown and self._reply:
            self._shown = None
            await self._reply.edit(screen)
            self._showing(screen)

    async def _make_counted_request(self) -> None:
        screen = self._slot.draw()
        if not screen or not self._is_counted():
            self._outdated = True
        elif not self._channel_id:
            assert self._slot.recipient_id
            dm = await self._wire.client.create_dm(discord.Object(self._slot.recipient_id))
            self._address, self._outdated = self._address._replace(channel_id=dm.id), True
        elif self.message_id and not self._wanted_anew:
            self._shown = None
            message = self._wire.channel(self._channel_id).get_partial_message(self.message_id)
            await message.edit(**await screen.to_edit())
            self._showing(screen)
        else:
            await self._post(self._channel_id, screen)

    async def _post(self, channel_id: int, screen: Screen) -> None:
        nonce = f"{self._slot.table_id:x}.{self._slot.name}.{self._address.generation}"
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
        if self.message_id:
            self._superseded.append(self._address)
        self._address = Address(channel_id, message_id, self._address.generation + 1)
        self._shown, self._reply, self._wanted_anew = None, None, False

    async def _load(self) -> None:
        if self._saved_address is None:
            saved = await self._wire.messages.address(self._slot.table_id, self._slot.name)
            if self._saved_address is None:
                self._address = self._saved_address = saved

    async def _tidy(self) -> None:
        """Save where the message is, and only then delete those that it replaced."""
        if (address := self._address).generation != (self._saved_address or address).generation:
            await self._wire.messages.save(self._slot.table_id, self._slot.name, address)
            self._saved_address = address
        while self._superseded:
            self._wire.tasks.start(_delete(self._wire, self._superseded.pop()))

    def _log(self, level: int, what: str, error: Exception) -> None:
        cause = describe(error)
        log.log(level, "Table %d: %s %s (%s)", self._slot.table_id, self._slot.name, what, cause)


async def _delete(wire: Wire, address: Address) -> None:
    assert address.channel_id and address.message_id
    message = wire.channel(address.channel_id).get_partial_message(address.message_id)
    for attempt in range(5):
        await wire.limiter.ticket(Urgency.RESULT, address.channel_id)
        try:
            await message.delete()
            return
        except REQUEST_ERRORS as error:
            if classify(error) is not Failure.PASSING:
                return
            await asyncio.sleep(FIRST_RETRY_SECONDS * 2**attempt)

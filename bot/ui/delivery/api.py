"""The requests that delivery makes of Discord, and what they share."""

import asyncio
from dataclasses import dataclass, field
from functools import cached_property

import discord

from bot.store.messages import Address, Messages, Slot
from bot.tables.clock import steady_time
from bot.tasks import Tasks
from bot.ui.delivery.crowding import Crowding
from bot.ui.delivery.decisions import Request, Verb
from bot.ui.delivery.failures import REQUEST_ERRORS, Failure, classify
from bot.ui.delivery.limiter import Limiter, Urgency


@dataclass(frozen=True)
class Api:
    client: discord.Client
    addresses: Messages
    limiter: Limiter
    crowding: Crowding
    tasks: Tasks
    logged_out: asyncio.Event = field(default_factory=asyncio.Event)

    @cached_property
    def started_at(self) -> float:
        """When this run first had a message to look after."""
        return steady_time()

    async def make(
        self, request: Request, slot: Slot, *, recipient_id: int | None, is_ephemeral: bool
    ) -> Address:
        """Returns where it put a new message, or the DM channel that it opened."""
        address, screen, token = request.address, request.screen, request.token
        match request.verb:
            case Verb.ANSWER_WITH_UPDATE if screen and token:
                await token.reply.update(screen)
            case Verb.ANSWER_WITH_MESSAGE if screen and token:
                message_id = await token.reply.send(screen, private=is_ephemeral)
                return Address(token.reply.interaction.channel_id, message_id)
            case Verb.EDIT_BY_TOKEN if screen and token:
                await token.reply.edit(screen)
            case Verb.OPEN_DM if recipient_id:
                return Address((await self.client.create_dm(discord.Object(recipient_id))).id)
            case Verb.POST if screen:
                # The same for each attempt at one message, so that Discord posts it once.
                nonce = f"{slot.table_id:x}.{slot.name}.{address.generation:x}"[-25:]
                arguments = await screen.to_send()
                channel = self._channel(address)
                posted = await channel.send(nonce=nonce, silent=request.is_silent, **arguments)
                return Address(address.channel_id, posted.id)
            case Verb.EDIT if screen:
                await self._message(address).edit(**await screen.to_edit())
            case Verb.SAVE_ADDRESS:
                await self.addresses.save(slot, address)
        return Address()

    async def delete(self, address: Address) -> bool:
        """Returns false if that is worth trying again."""
        try:
            async with self.limiter.turn(Urgency.RESULT, address.channel_id):
                await self._message(address).delete()
        except REQUEST_ERRORS as error:
            return classify(error) is not Failure.TRANSIENT
        return True

    def _channel(self, address: Address) -> discord.PartialMessageable:
        assert address.channel_id
        return self.client.get_partial_messageable(address.channel_id)

    def _message(self, address: Address) -> discord.PartialMessage:
        assert address.message_id
        return self._channel(address).get_partial_message(address.message_id)

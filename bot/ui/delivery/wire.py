"""What the delivery of every message shares."""

import asyncio
from dataclasses import dataclass, field

import discord

from bot.store.messages import Address, Messages
from bot.tasks import Tasks
from bot.ui.delivery.failures import REQUEST_ERRORS, Failure, classify
from bot.ui.delivery.limiter import Limiter, Urgency

FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 30
DELETE_ATTEMPTS = 5


@dataclass(frozen=True)
class Wire:
    client: discord.Client
    messages: Messages
    limiter: Limiter
    tasks: Tasks
    logged_out: asyncio.Event = field(default_factory=asyncio.Event)

    def channel(self, channel_id: int) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(channel_id)

    def message(self, address: Address) -> discord.PartialMessage:
        assert address.channel_id and address.message_id
        return self.channel(address.channel_id).get_partial_message(address.message_id)

    async def delete(self, address: Address) -> None:
        for attempt in range(DELETE_ATTEMPTS):
            try:
                async with self.limiter.turn(Urgency.RESULT, address.channel_id):
                    await self.message(address).delete()
                return
            except REQUEST_ERRORS as error:
                if classify(error) is not Failure.PASSING:
                    return
                await asyncio.sleep(FIRST_RETRY_SECONDS * 2**attempt)

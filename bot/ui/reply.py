"""Answering one interaction: once, in time, and whatever the network does."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import InteractionResponseType as Response

from bot.ui.delivery.failures import ALREADY_ANSWERED, REQUEST_ERRORS, Failure, classify
from bot.ui.layout import Screen, notice

TOKEN_SECONDS = 14 * 60
ATTEMPTS = 3


class Reply:
    """It stands for one message, which `edit` changes: the last that it sent, or else the one
    that was pressed. None of its requests count against the bot's global limit."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self._answered_with: Response | None = None
        self._posted_id: int | None = None
        self._follow_up_id: int | None = None
        self._answering = asyncio.Lock()

    @property
    def is_answered(self) -> bool:
        return self._answered_with is not None

    @property
    def is_fresh(self) -> bool:
        age = discord.utils.utcnow() - self.interaction.created_at
        return age.total_seconds() < TOKEN_SECONDS

    async def acknowledge(self) -> None:
        """Meet Discord's three-second deadline without saying anything yet."""
        is_press = self.interaction.type is discord.InteractionType.component
        kind = Response.deferred_message_update if is_press else Response.deferred_channel_message
        await self._answer(kind, lambda: self.interaction.response.defer(ephemeral=not is_press))

    async def update(self, screen: Screen) -> None:
        """Change the pressed message."""

        async def request() -> None:
            await self.interaction.response.edit_message(**await screen.to_edit())

        if not await self._answer(Response.message_update, request):
            await self.edit(screen)

    async def post(self, screen: Screen, *, private: bool = False) -> bool:
        """Answer with a new message, unless the interaction has been answered already."""

        async def request() -> None:
            arguments = await screen.to_send()
            sent = await self.interaction.response.send_message(ephemeral=private, **arguments)
            self._posted_id = sent.message_id

        return await self._answer(Response.channel_message, request)

    async def posted_id(self) -> int:
        """The id of what `post` sent, which has to be asked for if the answer was lost."""
        return self._posted_id or (await self.interaction.original_response()).id

    async def announce(self, screen: Screen) -> None:
        """Show something to the channel; or, if Discord was told to wait, to this person."""
        if not await self.post(screen):
            await self.tell(screen)

    async def tell(self, what: Screen | str) -> None:
        """Show something to this person alone."""
        screen = notice(what) if isinstance(what, str) else what
        if await self.post(screen, private=True):
            return
        if self._answered_with is Response.deferred_channel_message:
            self._answered_with = Response.channel_message
            await self.edit_surely(screen)
        else:
            arguments = await screen.to_send()
            sent = await self.interaction.followup.send(ephemeral=True, wait=True, **arguments)
            self._follow_up_id = sent.id

    async def edit(self, screen: Screen) -> None:
        arguments = await screen.to_edit()
        if self._follow_up_id:
            await self.interaction.followup.edit_message(self._follow_up_id, **arguments)
        else:
            await self.interaction.edit_original_response(**arguments)

    async def edit_surely(self, screen: Screen) -> None:
        await _persist(lambda: self.edit(screen))

    async def _answer(self, kind: Response, request: Callable[[], Awaitable[object]]) -> bool:
        async with self._answering:
            if self.is_answered:
                return False
            try:
                await _persist(request)
            except discord.HTTPException as error:
                # An earlier attempt got through, and only its receipt was lost.
                if error.code != ALREADY_ANSWERED:
                    raise
            self._answered_with = kind
            return True


async def _persist(request: Callable[[], Awaitable[object]]) -> None:
    """Try again at once: with three seconds to answer there is no time to back off."""
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            await request()
            return
        except REQUEST_ERRORS as error:
            if classify(error) is not Failure.PASSING or not attempts_left:
                raise

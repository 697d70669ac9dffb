"""Answering one interaction: once, in time, and whatever the network does."""

import asyncio
import copy
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import InteractionResponseType as Response

from bot.ui.delivery.failures import ALREADY_ANSWERED, REQUEST_ERRORS, Failure, classify
from bot.ui.languages import nearest
from bot.ui.layout import Screen, notice
from bot.ui.translation import speaking, tr

TOKEN_SECONDS = 14 * 60
ATTEMPTS = 3


class Reply:
    """It stands for one message, which `edit` changes: the last that it sent, or else the one
    that was pressed. None of its requests count against the bot's global limit."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        # `interaction.response` would make a cycle, and leave each press to the garbage collector.
        self._response = discord.InteractionResponse(interaction)
        # Only the context says so. A group DM has no server either, and there a hand is a leak.
        self.is_in_our_dm = interaction.context.dm_channel
        self.locale = interaction.locale.value
        self.language = nearest(self.locale)
        """The reader's: that of their Discord, until their preference has been looked up."""
        self._answered_with: Response | None = None
        self.was_made_private = False
        """A server can force that on the replies of an app that it has not added."""
        self._posted_id: int | None = None
        self._follow_up_id: int | None = None
        self._answering = asyncio.Lock()

    @property
    def is_answered(self) -> bool:
        return self._answered_with is not None

    @property
    def expires_at(self) -> float:
        return self.interaction.created_at.timestamp() + TOKEN_SECONDS

    def for_another_message(self) -> Reply:
        """Once this has been answered: the same token, whichever message this one goes on to."""
        return copy.copy(self)

    async def acknowledge(self) -> None:
        """Meet Discord's three-second deadline without saying anything yet."""
        is_press = self.interaction.type is not discord.InteractionType.application_command
        kind = Response.deferred_message_update if is_press else Response.deferred_channel_message
        await self._answer(kind, lambda: self._response.defer(ephemeral=not is_press))

    async def update(self, screen: Screen) -> None:
        """Change the pressed message."""

        async def request() -> None:
            await self._response.edit_message(**await screen.to_edit())

        if not await self._answer(Response.message_update, request):
            await self.edit(screen)

    async def ask(self, form: discord.ui.Modal) -> None:
        """It must be the first answer."""
        await self._answer(Response.modal, lambda: self._response.send_modal(form))

    async def tell(self, what: Screen | str) -> None:
        """Show something to this person alone."""
        await self.send(notice(what) if isinstance(what, str) else what, private=True)

    async def send(self, screen: Screen, *, private: bool) -> int:
        """A new message, whatever has been answered already. Returns its id."""

        async def request() -> None:
            arguments = await screen.to_send()
            sent = await self._response.send_message(ephemeral=private, **arguments)
            self._posted_id = sent.message_id
            self.was_made_private = sent.is_ephemeral() and not private

        if await self._answer(Response.channel_message, request):
            # The id has to be asked for if the answer got through but its receipt was lost.
            return self._posted_id or (await self.interaction.original_response()).id
        if self._answered_with is Response.deferred_channel_message:
            # Discord was told to wait in private, and that cannot be made public.
            self._answered_with = Response.channel_message
            with speaking(self.language):
                await self.edit_surely(screen if private else notice(tr("Here it comes.")))
            if private:
                return (await self.interaction.original_response()).id
        arguments = await screen.to_send()
        sent = await self.interaction.followup.send(ephemeral=private, wait=True, **arguments)
        self._follow_up_id = sent.id
        return int(sent.id)

    async def delete(self) -> None:
        await self.interaction.delete_original_response()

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
            if classify(error) is not Failure.TRANSIENT or not attempts_left:
                raise

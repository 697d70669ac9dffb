"""What the bot can do in the place where a request was made."""

import discord

from bot.domain.people import Person
from bot.domain.setup import Place
from bot.tables.table import Table
from bot.ui.installing import NEEDED_PERMISSIONS
from bot.ui.request import Request
from bot.ui.screens.refusals import Declined
from bot.ui.translation import listed, plural, sentences, tr


async def place_of(request: Request) -> Place:
    if request.is_in_our_dm:
        return Place()
    has_bot = await _has_bot(request.interaction)
    if has_bot:
        _check_permissions(request.interaction)
    return Place(request.guild_id, request.channel_id, has_bot)


async def person_at(request: Request, earlier: Table) -> Person:
    """Someone pressing in a DM, as they are known where that table was."""
    place = earlier.setup.place
    guild = request.interaction.client.get_guild(place.guild_id or 0)
    if not place.has_bot:
        return request.person_in_private._replace(guild_id=place.guild_id)
    try:
        member = await guild.fetch_member(request.user_id) if guild else None
    except discord.NotFound:
        member = None
    channel = guild.get_channel_or_thread(place.channel_id or 0) if guild else None
    if not member or (channel and not channel.permissions_for(member).view_channel):
        raise Declined(
            tr("That game's channel is closed to you or to me. `/hearts start` deals here.")
        )
    return request.person._replace(name=member.display_name, guild_id=place.guild_id)


async def _has_bot(interaction: discord.Interaction) -> bool:
    """Its commands can be added to a server, or brought by a user, without it."""
    client, channel = interaction.client, interaction.channel
    if not channel or not client.get_guild(interaction.guild_id or 0):
        return False
    if channel.type is not discord.ChannelType.private_thread:
        return True
    # In a private thread it has its permissions, but no access until it is added.
    try:
        await client.fetch_channel(channel.id)
    except discord.Forbidden, discord.NotFound:
        return False
    return True


def _check_permissions(interaction: discord.Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    irrelevant = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        f"**{label}**"
        for name, label in NEEDED_PERMISSIONS.items()
        if name != irrelevant and not getattr(interaction.app_permissions, name)
    ]
    if missing:
        raise Declined(
            sentences(
                plural(
                    "I need the {permissions} permission here.",
                    "I need the {permissions} permissions here.",
                    len(missing),
                    permissions=listed(missing),
                ),
                tr("Ask a moderator for it, or start the game in another channel."),
            )
        )

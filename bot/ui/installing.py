"""Telling Discord how the app can be added, and which commands it has."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.errors import HostError
from bot.store.messages import Messages
from bot.ui.delivery.failures import describe
from bot.ui.languages import ENGLISH, catalogue_file, offered
from bot.ui.translation import later

log = logging.getLogger(__name__)

NEEDED_PERMISSIONS = {
    "view_channel": later("View Channel"),
    "send_messages": later("Send Messages"),
    "send_messages_in_threads": later("Send Messages in Threads"),
    "attach_files": later("Attach Files"),
}
_PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED_PERMISSIONS, True))
_COMMANDS_ONLY = ["applications.commands"]


def server_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_PERMISSIONS)


def user_link(application_id: int) -> str:
    return f"{discord.utils.oauth_url(application_id, scopes=_COMMANDS_ONLY)}&integration_type=1"


async def allow_installs(application: discord.AppInfo) -> bool:
    """Make Discord's own Add App bring the bot too. Returns whether a user can install it."""
    to_servers = application.guild_integration_config
    asked = to_servers.oauth2_install_params if to_servers else None
    brings_bot = asked and "bot" in asked.scopes and asked.permissions >= _PERMISSIONS
    if brings_bot and application.user_integration_config:
        return True
    try:
        await application.edit(
            guild_install_scopes=[*_COMMANDS_ONLY, "bot"],
            guild_install_permissions=_PERMISSIONS | asked.permissions if asked else _PERMISSIONS,
            user_install_scopes=_COMMANDS_ONLY,
        )
    except discord.HTTPException as error:
        log.warning(
            "Could not change the app's install settings (%s). They are under Installation at"
            " https://discord.com/developers/applications",
            describe(error),
        )
        return application.user_integration_config is not None
    return True


async def register_commands(tree: app_commands.CommandTree[Any], registered: Messages) -> None:
    """Only when they or a catalogue have changed, since Discord rations it."""
    application_id = tree.client.application_id
    described = [command.to_dict(tree) for command in tree.get_commands()]
    # The catalogues go in as they are, which spares a start from loading each of them.
    catalogues = [catalogue_file(code).read_bytes() for code in offered() if code != ENGLISH]
    digest = hashlib.sha256(b"".join([json.dumps(described).encode(), *catalogues])).hexdigest()
    if await registered.commands_digest(application_id) == digest:
        return
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.status >= 500:
            raise
        raise HostError(f"Discord rejected the bot's commands: {error}") from None
    await registered.save_commands_digest(application_id, digest)
    log.info("Registered the slash commands")

"""The bot's connection to Discord."""

import hashlib
import json
import logging

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.errors import Refusal
from bot.tables.coach import Coach
from bot.tables.daily import DailyGames
from bot.tables.hall import Hall
from bot.tasks import Tasks
from bot.ui import router
from bot.ui.commands.lobby import NEEDED_PERMISSIONS
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.limiter import Limiter, Limits
from bot.ui.delivery.wire import Wire
from bot.ui.faces import Faces
from bot.ui.request import Request, Services, handled

log = logging.getLogger(__name__)

CLOSING_SECONDS = 3
"""How long messages on their way get to arrive. The rest are sent after the next start."""


def now() -> float:
    """Through discord.py, whose clock an offline Discord can wind on."""
    return discord.utils.utcnow().timestamp()


class HeartsClient(discord.AutoShardedClient):
    def __init__(
        self,
        hall: Hall,
        coach: Coach,
        dailies: DailyGames,
        turn_seconds: float,
        limits: Limits,
        api_url: str | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never speaks
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self._api_url = api_url
        if api_url:
            Route.BASE = api_url
        self._limiter = Limiter(limits)
        tasks, faces = Tasks(), Faces()
        courier = Courier(Wire(self, hall.store.messages, self._limiter, tasks), hall, faces)
        self.services = Services(
            hall.store, hall, coach, dailies, courier, faces, tasks, turn_seconds
        )
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True)
        )
        self.tree.error(_on_command_error)
        for command in router.COMMANDS:
            self.tree.add_command(command)

    @property
    def is_connected(self) -> bool:
        shards = self.shards.values()
        return bool(shards) and not any(shard.is_closed() for shard in shards)

    async def setup_hook(self) -> None:
        if self._api_url:
            # discord.py reconnects to this address, which would otherwise be Discord's own.
            _, gateway, _ = await self.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        assert self.application_id
        await self._register_commands(self.application_id)
        await self.services.hall.resume()
        self.services.tasks.start(self.services.faces.upload(self, self._limiter))
        permissions = discord.Permissions(**dict.fromkeys(NEEDED_PERMISSIONS, True))
        invite = discord.utils.oauth_url(self.application_id, permissions=permissions)
        log.info("Invite the bot to a server: %s", invite)

    async def stop_playing(self) -> None:
        await self.services.hall.close()
        await self.services.dailies.close()
        await self.services.tasks.close(CLOSING_SECONDS)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await router.route_press(interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        await self._check_boards([channel.id, *threads])

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._check_boards([deleted.thread_id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._check_boards(await self.services.store.tables.channels_held(guild.id))

    async def _check_boards(self, channel_ids: list[int]) -> None:
        """Delivery deals with a lost channel when it runs into one; so make it try."""
        for channel_id in channel_ids:
            if table := await self.services.hall.in_channel(channel_id):
                self.services.courier.messages(table).check_reach()

    async def _register_commands(self, application_id: int) -> None:
        described = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(described).encode()).hexdigest()
        messages = self.services.store.messages
        if await messages.commands_digest(application_id) != digest:
            await self.tree.sync()
            await messages.save_commands_digest(application_id, digest)
            log.info("Registered the slash commands")


async def _on_command_error(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """Discord sent a command or an option that this version does not have."""

    async def refuse(request: Request) -> None:
        log.warning("Could not read a command (%s)", type(error).__name__)
        raise Refusal("I could not read that command. Restart Discord to get its latest form.")

    await handled(refuse)(interaction)

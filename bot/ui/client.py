"""The bot's connection to Discord."""

import logging

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.ui import installing, router
from bot.ui.command_words import Translator
from bot.ui.delivery.api import Api
from bot.ui.handling import PressCounter, handled
from bot.ui.request import Request, Services
from bot.ui.screens.refusals import Declined
from bot.ui.translation import tr

log = logging.getLogger(__name__)

CLOSING_SECONDS = 3
"""How long messages on their way get to arrive. The rest are sent after the next start."""

_LOGGING_IN = "logging in"


def now() -> float:
    """Through discord.py, whose clock an offline Discord can wind on."""
    return discord.utils.utcnow().timestamp()


class HeartsClient(discord.AutoShardedClient):
    services: Services
    api: Api

    def __init__(self, api_url: str | None, *, manages_installs: bool) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never speaks
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.presses = PressCounter()
        self._api_url = api_url
        self._manages_installs = manages_installs
        self._live_shards: set[int] = set()
        if api_url:
            Route.BASE = api_url
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.tree.error(_on_command_error)
        for command in router.find_commands():
            self.tree.add_command(command)

    @property
    def is_connected(self) -> bool:
        return len(self._live_shards) == self.shard_count

    async def setup_hook(self) -> None:
        if self._api_url:
            # discord.py reconnects to this address, which would otherwise be Discord's own.
            _, gateway, _ = await self.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        assert self.application
        to_users = not self._manages_installs or await installing.allow_installs(self.application)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=to_users)
        await self.tree.set_translator(Translator())
        await installing.register_commands(self.tree, self.api.addresses)

        services = self.services
        services.hall.outage_began(_LOGGING_IN)
        await services.hall.resume()
        await services.tournaments.resume()
        services.people.resume()
        services.moderation.resume()
        services.tasks.start(services.faces.upload(self.api))
        log.info("Add the bot to a server: %s", installing.server_link(self.application.id))
        if to_users:
            log.info("Add it to your own account: %s", installing.user_link(self.application.id))

    async def stop_playing(self) -> None:
        services = self.services
        await services.hall.stop_playing()
        for work in (services.long_work, services.contests, services.tournaments):
            await work.close()
        for upkeep in (services.moderation, services.people):
            await upkeep.close()
        await services.tasks.close(CLOSING_SECONDS)
        await services.hall.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await router.route_press(interaction)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._live_shards.add(shard_id)
        self.services.hall.outage_ended(shard_id)
        if self.is_connected:
            self.services.hall.outage_ended(_LOGGING_IN)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._live_shards.discard(shard_id)
        self.services.hall.outage_began(shard_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        await self._check_boards([channel.id, *threads])

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._check_boards([deleted.thread_id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._check_boards(await self.services.hall.channels_held(guild.id))

    async def _check_boards(self, channel_ids: list[int]) -> None:
        """Delivery deals with a lost channel when it runs into one; so make it try."""
        for channel_id in channel_ids:
            if table := await self.services.hall.in_channel(channel_id):
                (await self.services.publisher.messages(table)).check_reach()


async def _on_command_error(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """Discord sent a command or an option that this version does not have."""

    async def refuse(request: Request) -> None:
        log.warning("Could not read a command (%s)", type(error).__name__)
        raise Declined(tr("I could not read that command. Restart Discord to get its latest form."))

    await handled(refuse)(interaction)

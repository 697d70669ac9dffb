"""What a command or a press is handled with."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import discord

from bot.club.moderation import Moderation
from bot.club.standings import Standings
from bot.coach.hints import Hints
from bot.coach.reviews import Reviews
from bot.contests.contests import Contests
from bot.contests.tournaments import Tournaments
from bot.domain.people import Person
from bot.people import People
from bot.store.servers import Servers
from bot.tables.hall import Hall
from bot.tasks import Tasks
from bot.ui.buttons import Press, UnknownButton
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.tournament_boards import TournamentBoards
from bot.ui.faces import Faces
from bot.ui.layout import Screen, notice
from bot.ui.reply import Reply
from bot.ui.screens.refusals import Declined
from bot.ui.translation import Phrase, speaking, tr


@dataclass(frozen=True)
class Services:
    """All that the interface can reach. None of it gives out a hidden card."""

    hall: Hall
    people: People
    standings: Standings
    servers: Servers
    contests: Contests
    tournaments: Tournaments
    tournament_boards: TournamentBoards
    moderation: Moderation
    hints: Hints
    reviews: Reviews
    publisher: Publisher
    faces: Faces
    tasks: Tasks
    long_work: Tasks
    """Cancelled as soon as the bot is told to stop."""
    turn_seconds: float


class Request(Reply):
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        super().__init__(interaction)
        self.services: Services = interaction.client.services
        self.user_id = interaction.user.id
        self.channel_id = interaction.channel_id
        self.pressed = interaction.message
        self.guild_id = interaction.guild_id or (None if self.is_in_our_dm else self.channel_id)
        """A group DM stands in for a server."""

    @cached_property
    def press(self) -> Press:
        return Press.read(str(dict(self.interaction.data or {}).get("custom_id")))

    @property
    def mention(self) -> str:
        return self.interaction.user.mention

    @property
    def person(self) -> Person:
        return Person(self.user_id, self.interaction.user.display_name, self.guild_id, self.locale)

    @property
    def person_in_private(self) -> Person:
        """Without the nickname that they have here."""
        user = self.interaction.user
        return Person(self.user_id, user.global_name or user.name, None, self.locale)

    async def public_language(self) -> str:
        """For what this person opens or announces here."""
        return (await self.services.servers.defaults(self.guild_id)).language or self.language

    async def announce(self, deed: Phrase) -> None:
        """Close the private question that was answered, and tell the channel what was done."""
        await self.update_private(notice(tr("Done.")))
        with speaking(await self.public_language()):
            await self.send(notice(str(deed)), private=False)

    def shared_place_id(self) -> int:
        if not self.guild_id:
            raise Declined(tr("That belongs to a server. Run it in one of the server's channels."))
        return self.guild_id

    def pressed_in_private(self) -> discord.Message:
        """Call this before drawing anything personal over it, whatever its custom id claims."""
        if not self.pressed or not (self.is_in_our_dm or self.pressed.flags.ephemeral):
            raise UnknownButton
        return self.pressed

    async def update_private(self, screen: Screen) -> None:
        self.pressed_in_private()
        await self.update(screen)

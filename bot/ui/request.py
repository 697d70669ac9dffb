"""What a command or a press is handled with, and the net under every handler."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias

import discord

from bot.errors import Refusal
from bot.store import Store
from bot.store.database import StorageError
from bot.store.players import User
from bot.tables.coach import Coach
from bot.tables.daily import DailyGames
from bot.tables.hall import Hall
from bot.tasks import Tasks
from bot.ui.buttons import Press, UnknownButton
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.failures import REQUEST_ERRORS, describe
from bot.ui.faces import Faces
from bot.ui.layout import Screen
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
"""How long a handler may take before Discord is told to wait."""

MAX_PRESSES_A_SECOND = 20

P = ParamSpec("P")


class PressCounter:
    def __init__(self) -> None:
        self._second = 0
        self._presses: Counter[int] = Counter()

    def count(self, discord_id: int, now: float) -> None:
        if int(now) != self._second:
            self._second, self._presses = int(now), Counter()
        self._presses[discord_id] += 1
        if self._presses[discord_id] > MAX_PRESSES_A_SECOND:
            raise Refusal(
                f"Slow down: the limit is {MAX_PRESSES_A_SECOND} presses a second."
                " That one did nothing."
            )


@dataclass(frozen=True)
class Services:
    store: Store
    hall: Hall
    coach: Coach
    dailies: DailyGames
    courier: Courier
    faces: Faces
    tasks: Tasks
    turn_seconds: float
    presses: PressCounter = field(default_factory=PressCounter)


class Request(Reply):
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        super().__init__(interaction)
        self.services: Services = interaction.client.services
        self.user = User(interaction.user.id, interaction.user.display_name)
        self.guild_id = interaction.guild_id
        self.channel_id = interaction.channel_id

    def server_id(self) -> int:
        if not self.guild_id:
            raise Refusal("That belongs to a server. Run it in one of the server's channels.")
        return self.guild_id

    @property
    def pressed(self) -> discord.Message:
        assert self.interaction.message
        return self.interaction.message

    def check_pressed_is_private(self) -> None:
        """Before drawing anything personal over it, whatever its custom id claims."""
        if self.guild_id and not self.pressed.flags.ephemeral:
            raise UnknownButton

    async def update_private(self, screen: Screen) -> None:
        self.check_pressed_is_private()
        await self.update(screen)


ButtonHandler: TypeAlias = Callable[[Request, Press], Awaitable[None]]


def handled(
    handler: Callable[Concatenate[Request, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction[Any], P], Coroutine[Any, Any, None]]:
    """Whatever the handler does, the person gets an answer in time."""

    @wraps(handler)
    async def callback(
        interaction: discord.Interaction[Any], /, *args: P.args, **options: P.kwargs
    ) -> None:
        request = Request(interaction)
        services = request.services
        watchdog = asyncio.get_running_loop().call_later(
            PATIENCE_SECONDS, lambda: services.tasks.start(_quietly(request.acknowledge()))
        )
        try:
            services.presses.count(request.user.discord_id, services.hall.now())
            await handler(request, *args, **options)
        except REQUEST_ERRORS as error:
            log.info("Could not answer %s (%s)", _subject(interaction), describe(error))
        except Exception as error:
            await _quietly(request.tell(_explain(error, interaction)))
        finally:
            watchdog.cancel()

    return callback


def _explain(error: Exception, interaction: discord.Interaction[Any]) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, StorageError):
        log.error("The database failed on %s: %s", _subject(interaction), error)
        return "I could not save that, so nothing has changed. Try again in a moment."
    log.error("Failed on %s", _subject(interaction), exc_info=error)
    return "Something went wrong on my side, and it has been logged. Please try again."


def _subject(interaction: discord.Interaction[Any]) -> str:
    """For the log. Not the whole custom id, which can name a card in someone's hand."""
    if interaction.command:
        return f"/{interaction.command.qualified_name}"
    with suppress(Refusal):
        press = Press.read(custom_id(interaction))
        return f"{press.action} at table {press.table_id}"
    return "an unknown interaction"


def custom_id(interaction: discord.Interaction[Any]) -> str:
    return str(dict(interaction.data or {}).get("custom_id"))


async def _quietly(answer: Awaitable[None]) -> None:
    with suppress(*REQUEST_ERRORS):
        await answer

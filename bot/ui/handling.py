"""The net under every handler: whatever it does, the person gets an answer in time."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate

import discord

from bot.errors import Refusal, StorageError
from bot.ui.delivery.failures import REQUEST_ERRORS, describe
from bot.ui.languages import nearest
from bot.ui.request import Request
from bot.ui.screens.refusals import Declined, explain, wants_a_table
from bot.ui.translation import plural, sentences, speaking, tr

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
"""How long a handler may take before Discord is told to wait."""

MAX_PRESSES_A_SECOND = 20


class PressCounter:
    def __init__(self) -> None:
        self._second = 0
        self._presses: Counter[int] = Counter()

    def count(self, user_id: int, now: float) -> None:
        if int(now) != self._second:
            self._second, self._presses = int(now), Counter()
        self._presses[user_id] += 1
        if self._presses[user_id] > MAX_PRESSES_A_SECOND:
            raise Declined(
                plural(
                    "Slow down: the limit is {n} press a second. That one did nothing.",
                    "Slow down: the limit is {n} presses a second. That one did nothing.",
                    MAX_PRESSES_A_SECOND,
                )
            )


def handled[**P](
    handler: Callable[Concatenate[Request, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction[Any], P], Coroutine[Any, Any, None]]:
    @wraps(handler)
    async def callback(
        interaction: discord.Interaction[Any], /, *args: P.args, **options: P.kwargs
    ) -> None:
        request = Request(interaction)
        services = request.services
        watchdog = services.tasks.start_in(
            PATIENCE_SECONDS, lambda: _quietly(request.acknowledge())
        )
        try:
            request.language = await reader_language(request)
            with speaking(request.language):
                await _answer(request, lambda: handler(request, *args, **options))
        finally:
            watchdog.cancel()

    return callback


async def reader_language(request: Request) -> str:
    with suppress(StorageError):  # no reason to refuse the request
        return nearest(await request.services.people.language(request.user_id, request.locale))
    return request.language


async def _answer(request: Request, handle: Callable[[], Awaitable[None]]) -> None:
    interaction, services = request.interaction, request.services
    try:
        interaction.client.presses.count(request.user_id, services.hall.now())
        if interaction.type is discord.InteractionType.application_command:
            with suppress(StorageError):
                await services.people.follow_rename(request.person)
        await handle()
    except REQUEST_ERRORS as error:
        log.info("Could not answer %s (%s)", _subject(request), describe(error))
    except Exception as error:
        await _quietly(request.tell(await _in_words(error, request)))


async def _in_words(error: Exception, request: Request) -> str:
    if isinstance(error, Refusal):
        return sentences(explain(error), wants_a_table(error) and await _way_to_start(request))
    if isinstance(error, StorageError):
        log.error("The database failed on %s: %s", _subject(request), error)
        return tr("I could not save that, so nothing has changed. Try again in a moment.")
    log.error("Failed on %s", _subject(request), exc_info=error)
    return tr("Something went wrong on my side, and it has been logged. Please try again.")


async def _way_to_start(request: Request) -> str:
    with suppress(StorageError):
        if not await request.services.hall.in_the_way(request.channel_id, request.user_id):
            return tr("`/hearts start` opens a new one.")
    return tr("For a game of your own, use `/hearts start` in a thread or in a DM with me.")


def _subject(request: Request) -> str:
    """For the log. Not the whole custom id, which can name a card in someone's hand."""
    if command := request.interaction.command:
        return f"/{command.qualified_name}"
    with suppress(Refusal):
        return f"{request.press.action} at table {request.press.table_id}"
    return "an unknown interaction"


async def _quietly(answer: Awaitable[None]) -> None:
    with suppress(*REQUEST_ERRORS):
        await answer

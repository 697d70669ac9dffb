"""The kinds of way in which a request to Discord fails."""

from enum import Enum, auto

import aiohttp
import discord

REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

ALREADY_ANSWERED = 40060

FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 20


class Failure(Enum):
    TRANSIENT = auto()
    """Try again later."""
    DEAD_TOKEN = auto()
    """Go through the channel instead."""
    UNEDITABLE = auto()
    """Post a new message."""
    SHUT_OUT = auto()
    """Stop: Discord bans an address that keeps making forbidden requests."""
    LOGGED_OUT = auto()
    """The bot's own token has been reset. Nothing will work again in this run."""
    REJECTED = auto()
    """Discord will never accept this message."""


_BY_CODE = {
    40003: Failure.TRANSIENT,  # opening DMs too fast
    10015: Failure.DEAD_TOKEN,
    10062: Failure.DEAD_TOKEN,
    40094: Failure.DEAD_TOKEN,  # it has had all the follow-ups that it may
    50027: Failure.DEAD_TOKEN,
    10008: Failure.UNEDITABLE,  # deleted
    30046: Failure.UNEDITABLE,  # old, and edited too often
    50083: Failure.UNEDITABLE,  # in an archived thread, which a new message reopens
    50007: Failure.SHUT_OUT,  # DMs closed
    50278: Failure.SHUT_OUT,  # no server in common
    160005: Failure.SHUT_OUT,  # locked thread
    200000: Failure.SHUT_OUT,  # blocked by the server's automatic moderation
    240000: Failure.SHUT_OUT,  # blocked by the filter for harmful links
}


def classify(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.TRANSIENT
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status >= 500 or error.status == 429:
        return Failure.TRANSIENT
    if error.status == 401:
        return Failure.LOGGED_OUT
    return Failure.SHUT_OUT if error.status in (403, 404) else Failure.REJECTED


def classify_opening_dm(error: Exception) -> Failure:
    """Whatever reason Discord gives for not opening a DM, it will give again."""
    failure = classify(error)
    return failure if failure in (Failure.TRANSIENT, Failure.LOGGED_OUT) else Failure.SHUT_OUT


def describe(error: Exception) -> str:
    """For the log. Not the error's own text: aiohttp's can hold a URL, and with it a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def retry_seconds(failures: int) -> float:
    """
    >>> [retry_seconds(failures) for failures in (1, 2, 3, 99)]
    [0.25, 0.5, 1.0, 20]
    """
    return min(FIRST_RETRY_SECONDS * 2.0 ** min(failures - 1, 10), LAST_RETRY_SECONDS)

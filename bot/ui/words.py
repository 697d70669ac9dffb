"""Names, amounts, and small pieces of Discord's markup."""

import re
import unicodedata
from functools import lru_cache

from bot.ui.translation import plural, tr

MAX_NAME_LENGTH = 32

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#@:.]|^[-+]")
_JOINER = "\u200d"  # holds emoji and some scripts together
_FILLERS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0\U0001d159"), " ")
"""Unicode counts these as letters or symbols, but they are drawn blank."""


def visible(name: str, length: int = MAX_NAME_LENGTH) -> str:
    """What a name shows, if anything.

    >>> visible("  A\\u3164very long name", 8), visible("\\u200d\\u0301")
    ('A very…', '')
    """
    printable = "".join(c for c in name if c.isprintable() or c.isspace() or c == _JOINER)
    shown = " ".join(printable.translate(_FILLERS).split())
    if not likeness(shown):
        return ""
    return shown if len(shown) <= length else f"{shown[: length - 1].rstrip()}…"


def likeness(name: str) -> str:
    """The same for names that a reader could not tell apart at a glance."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c)[0] not in "CMZ")


def as_text(name: str) -> str:
    """Someone's name, so that Discord shows its letters and does nothing else with it."""
    return _escaped(name) or tr("Player")


@lru_cache(maxsize=4096)
def _escaped(name: str) -> str:
    shown = visible(name)
    escaped = _MARKUP.sub(r"\\\g<0>", shown)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in shown):
        return f"\u2068{escaped}\u2069"  # isolated, or it would turn the whole line around
    return escaped


def name_or_mention(name: str | None, user_id: int | None) -> str:
    """Discord fills in a mention with the name that they have there. It does not ping."""
    if name is not None:
        return as_text(name)
    return f"<@{user_id}>" if user_id else tr("A former player")


def n_points(n: int) -> str:
    """Like the other amounts, it stands alone. A sentence needs a `plural` of its own.

    >>> n_points(1), n_points(-10)
    ('1 point', '−10 points')
    """
    return plural("{n} point", "{n} points", n)


def n_rounds(n: int) -> str:
    return plural("{n} round", "{n} rounds", n)


def n_players(n: int) -> str:
    return plural("{n} player", "{n} players", n)


def n_wins(n: int) -> str:
    return plural("{n} win", "{n} wins", n)


def n_moons(n: int) -> str:
    return plural("{n} moon", "{n} moons", n)


def in_games(amount: str, games: int) -> str:
    # Translators: {amount} is a number of wins or of moons.
    return plural("**{amount}** in {n} game", "**{amount}** in {n} games", games, amount=amount)


def moment(timestamp: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone; by default as "in 2 minutes"."""
    return f"<t:{int(timestamp)}:{style}>"


def small(line: str) -> str:
    return f"-# {line}"


def duration(seconds: float) -> str:
    """In the largest unit that divides it.

    >>> duration(90), duration(7200), duration(86400)
    ('90 seconds', '2 hours', '1 day')
    """
    whole = round(seconds)
    if whole % 60:
        return plural("{n} second", "{n} seconds", whole)
    if whole % 3600:
        return plural("{n} minute", "{n} minutes", whole // 60)
    if whole % 86_400:
        return plural("{n} hour", "{n} hours", whole // 3600)
    return plural("{n} day", "{n} days", whole // 86_400)

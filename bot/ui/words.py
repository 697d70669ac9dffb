"""Small pieces of English and of Discord's markup."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

MAX_NAME_LENGTH = 32
SUIT_NAMES = ("clubs", "diamonds", "spades", "hearts")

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


@lru_cache(maxsize=4096)
def as_text(name: str) -> str:
    """Someone's name, so that Discord shows its letters and does nothing else with it."""
    shown = visible(name)
    escaped = _MARKUP.sub(r"\\\g<0>", shown) or "Player"
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in shown):
        return f"\u2068{escaped}\u2069"  # isolated, or it would turn the whole line around
    return escaped


def name_or_mention(name: str | None, user_id: int | None) -> str:
    """Discord fills in a mention with the name that they have there. It does not ping."""
    if name is not None:
        return as_text(name)
    return f"<@{user_id}>" if user_id else "A former player"


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "point"), count(-10, "point")
    ('1 point', '−10 points')
    """
    return f"{minus(number)} {noun}{'' if abs(number) == 1 else 's'}"


def minus(number: float, form: str = "") -> str:
    """With a real minus sign."""
    return format(number, form).replace("-", "−")


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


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
    units = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
    return next(count(whole // size, unit) for unit, size in units.items() if not whole % size)

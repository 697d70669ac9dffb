"""Small pieces of English and of Discord's markup."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

MAX_NAME_LENGTH = 32

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#@:.]|^[-+]")
_JOINER = "\u200d"  # holds emoji and some scripts together


@lru_cache(maxsize=4096)
def as_text(name: str) -> str:
    """Someone's name, so that Discord shows its letters and does nothing else with it."""
    visible = "".join(c for c in " ".join(name.split()) if c.isprintable() or c == _JOINER)
    escaped = _MARKUP.sub(r"\\\g<0>", visible.strip()[:MAX_NAME_LENGTH]) or "Player"
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in visible):
        return f"\u2068{escaped}\u2069"  # isolated, or it would turn the whole line around
    return escaped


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

"""Who is who."""

from enum import StrEnum
from typing import NamedTuple


class Person(NamedTuple):
    """Someone asking for something, who may never have played."""

    user_id: int
    name: str
    guild_id: int | None = None
    """Where they go by that name; None in private."""
    locale: str | None = None
    """The language that their Discord is in."""


class Speed(StrEnum):
    """Slowest first."""

    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class Preferences(NamedTuple):
    speed: Speed = Speed.NORMAL
    only_card: bool | None = None
    """Whether an only legal card plays itself. None leaves it to the speed."""
    language: str | None = None
    """None follows their locale."""


class Player(NamedTuple):
    """Someone who has sat down, as one place knows them. Once forgotten, only `id` is left."""

    id: int
    user_id: int | None = None
    name: str | None = None
    """None if no name of theirs has been seen in that place."""
    preferences: Preferences = Preferences()
    is_new: bool = False
    """They have not played a round at any other table."""
    locale: str | None = None

    @property
    def language(self) -> str | None:
        return self.preferences.language or self.locale

"""What can happen at a table. The log of these is the game; they name seats, never people."""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from pydantic import TypeAdapter

from bot.engine.cards import Card
from bot.engine.laws import Seat


class By(StrEnum):
    """Who chose a move."""

    HUMAN = "human"
    AI = "ai"
    STAND_IN = "stand-in"
    """The AI, in a human's seat."""
    NOBODY = "nobody"
    """A card that plays itself."""


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    """By the players, or by the last of them leaving."""
    ABANDONED = "abandoned"
    CALLED_OFF = "called-off"
    """By a moderator, or because nobody can be reached. No fault of the players."""
    CANCELLED = "cancelled"
    """In the lobby."""


@dataclass(frozen=True)
class Dealt:
    hands: tuple[int, ...]


@dataclass(frozen=True)
class Moved:
    seat: Seat
    cards: tuple[Card, ...]
    by: By


@dataclass(frozen=True)
class Returned:
    seat: Seat


@dataclass(frozen=True)
class Left:
    seat: Seat


@dataclass(frozen=True)
class AskedToStop:
    seat: Seat


@dataclass(frozen=True)
class Undid:
    seat: Seat


@dataclass(frozen=True)
class Ended:
    ending: Ending


Event: TypeAlias = Dealt | Moved | Returned | Left | AskedToStop | Undid | Ended

# These names, and the events' fields, are stored: changing one takes a migration.
_KINDS: dict[type[Event], str] = {
    Dealt: "deal",
    Moved: "move",
    Returned: "return",
    Left: "leave",
    AskedToStop: "ask-to-stop",
    Undid: "undo",
    Ended: "end",
}
_READERS: dict[str, TypeAdapter[Event]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}


def encode(event: Event) -> tuple[str, str]:
    return _KINDS[type(event)], json.dumps(vars(event), separators=(",", ":"))


def decode(kind: str, data: str) -> Event:
    return _READERS[kind].validate_json(data)

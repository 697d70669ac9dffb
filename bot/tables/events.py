"""What can happen at a table. The log of these is the game; they name nobody."""

import json
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from pydantic import TypeAdapter

from bot.domain.outcome import Ending
from bot.engine.cards import Card
from bot.engine.rules import Direction
from bot.engine.seats import Seat


class By(StrEnum):
    """Who chose a move."""

    HUMAN = "human"
    AI = "ai"
    STAND_IN = "stand-in"
    """The AI, in a human's seat."""
    NOBODY = "nobody"
    """A card that plays itself, or that was set out."""


@dataclass(frozen=True)
class Dealt:
    hands: tuple[int, ...]


@dataclass(frozen=True)
class SetOut:
    """In place of the first deal: a round that is taken up from another game."""

    hands: tuple[int, ...]
    direction: Direction
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Moved:
    seat: Seat
    cards: tuple[Card, ...]
    by: By


@dataclass(frozen=True)
class Undid:
    seat: Seat


@dataclass(frozen=True)
class Returned:
    seat: Seat


@dataclass(frozen=True)
class Left:
    seat: Seat


@dataclass(frozen=True)
class Removed:
    """By a moderator. The seat is the AI's, as if it always had been."""

    seat: Seat


@dataclass(frozen=True)
class AskedToStop:
    seat: Seat


@dataclass(frozen=True)
class AskedToPause:
    seat: Seat


@dataclass(frozen=True)
class StoppedWaiting:
    """A pause has lasted long enough, and the game goes on without those who are not back."""


@dataclass(frozen=True)
class AskedForSeat:
    seat: Seat
    player_id: int


@dataclass(frozen=True)
class AnsweredRequest:
    seat: Seat
    agrees: bool


@dataclass(frozen=True)
class Ended:
    ending: Ending


type Event = (
    Dealt
    | SetOut
    | Moved
    | Undid
    | Returned
    | Left
    | Removed
    | AskedToStop
    | AskedToPause
    | StoppedWaiting
    | AskedForSeat
    | AnsweredRequest
    | Ended
)

# These names, and the events' fields, are stored: changing one takes a migration.
_KINDS: dict[type[Event], str] = {
    Dealt: "deal",
    SetOut: "set-out",
    Moved: "move",
    Undid: "undo",
    Returned: "return",
    Left: "leave",
    Removed: "remove",
    AskedToStop: "ask-to-stop",
    AskedToPause: "ask-to-pause",
    StoppedWaiting: "stop-waiting",
    AskedForSeat: "ask-for-seat",
    AnsweredRequest: "answer-request",
    Ended: "end",
}
_READERS: dict[str, TypeAdapter[Event]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}


def encode(event: Event) -> tuple[str, str]:
    return _KINDS[type(event)], json.dumps(vars(event), separators=(",", ":"))


@lru_cache(maxsize=2048)  # most of a log is the same few hundred moves
def decode(kind: str, data: str) -> Event:
    """Raises `ValueError`."""
    if kind not in _READERS:
        raise ValueError(kind)
    return _READERS[kind].validate_json(data)

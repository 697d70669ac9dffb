"""Why a deal or a move is refused. Each fault carries its facts, for a front end to word."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.engine.play import Obligation
from bot.engine.rules import Direction
from bot.engine.seats import Seat


class InvalidDeal(ValueError):
    """A round that cannot be dealt at this table."""


@dataclass
class WrongNumberOfHands(InvalidDeal):
    expected: int
    found: int


@dataclass
class WrongHandSize(InvalidDeal):
    seat: Seat
    expected: int
    found: int


@dataclass
class DealtTwice(InvalidDeal):
    card: Card


@dataclass
class LeftOutCard(InvalidDeal):
    card: Card
    players: int


@dataclass
class ImpossiblePass(InvalidDeal):
    direction: Direction
    players: int


@dataclass
class PartnersScoresDiffer(InvalidDeal):
    seats: tuple[Seat, ...]


class IllegalMove(ValueError):
    """A move that the rules do not allow now."""


@dataclass
class NoDealDue(IllegalMove):
    """A round is being played, or the game is over."""


@dataclass
class RoundIsOver(IllegalMove):
    """Or the first has not been dealt."""


@dataclass
class OutOfTurn(IllegalMove):
    seat: Seat


@dataclass
class CardNotHeld(IllegalMove):
    seat: Seat
    card: Card


@dataclass
class MustPassThree(IllegalMove):
    seat: Seat


@dataclass
class MustPlayOne(IllegalMove):
    seat: Seat


@dataclass
class BrokenObligation(IllegalMove):
    seat: Seat
    obligation: Obligation
    lead: Card
    """The card that was led; before any, the opening card."""

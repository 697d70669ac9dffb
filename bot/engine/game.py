"""A series of rounds, to a target or for a set number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.laws import BySeat
from bot.engine.round import IllegalMove, Move, Round
from bot.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    finished: tuple[Round, ...] = ()
    current: Round | None = None
    """None before the first deal, between rounds and at the end."""

    @property
    def latest(self) -> Round:
        return self.current or self.finished[-1]

    @property
    def totals(self) -> BySeat:
        """After the last finished round."""
        if self.current:
            return self.current.public.scores
        return self.finished[-1].public.totals if self.finished else (0, 0, 0, 0)

    @property
    def is_over(self) -> bool:
        between_rounds = bool(self.finished) and not self.current
        return between_rounds and self.rules.ends_game(len(self.finished), self.totals)

    def deal(self, hands: BySeat) -> "Game":
        if self.current or self.is_over:
            raise IllegalMove("no deal is due")
        number = len(self.finished) + 1
        dealt = Round.deal(self.rules, hands, self.rules.direction(number), number, self.totals)
        return Game(self.rules, self.finished, dealt)

    def after(self, move: Move) -> "Game":
        if not self.current:
            raise IllegalMove("no round is being played")
        current = self.current.after(move)
        if current.public.is_over:
            return Game(self.rules, (*self.finished, current))
        return Game(self.rules, self.finished, current)


def places(totals: Sequence[Any]) -> BySeat:
    """The lowest total is first, and ties share the place.

    >>> places((40, 12, 12, 101))
    (3, 1, 1, 4)
    """
    return tuple(1 + sum(other < total for other in totals) for total in totals)

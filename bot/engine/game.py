"""A series of rounds, to a target or for a set number."""

from dataclasses import dataclass

from bot.engine.faults import NoDealDue, RoundIsOver
from bot.engine.round import Move, Round
from bot.engine.rules import Rules
from bot.engine.seats import BySeat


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
        return self.finished[-1].public.totals if self.finished else (0,) * self.rules.players

    @property
    def is_over(self) -> bool:
        between_rounds = bool(self.finished) and not self.current
        return between_rounds and self.rules.ends_game(len(self.finished), self.totals)

    def deal(self, hands: BySeat) -> Game:
        if self.current or self.is_over:
            raise NoDealDue
        number = len(self.finished) + 1
        dealt = Round.deal(self.rules, hands, self.rules.direction(number), number, self.totals)
        return Game(self.rules, self.finished, dealt)

    def after(self, *moves: Move) -> Game:
        if not self.current:
            raise RoundIsOver
        current = self.current.after(*moves)
        if current.public.is_over:
            return Game(self.rules, (*self.finished, current))
        return Game(self.rules, self.finished, current)

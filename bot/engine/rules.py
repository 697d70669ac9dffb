"""The two modes, and the house rules that change them."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from bot.engine.cards import HEARTS, QUEEN_OF_SPADES
from bot.engine.laws import BySeat, Laws

MAX_TARGET = 1000
MAX_ROUNDS = 40


class InvalidRules(ValueError):
    """A house rule outside its range."""


class Mode(StrEnum):
    CLASSIC = "classic"
    PLUS = "plus"


class Passing(StrEnum):
    CYCLE = "cycle"
    SCATTER = "scatter"
    NONE = "none"


class Moon(StrEnum):
    ADD = "add"
    SUBTRACT = "subtract"


class Direction(StrEnum):
    """Where one round's pass goes."""

    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"
    HOLD = "hold"
    SCATTER = "scatter"

    @property
    def steps(self) -> tuple[int, ...]:
        """How many seats to the left each passed card travels, in the order chosen."""
        return _STEPS[self]


_STEPS = {
    Direction.LEFT: (1, 1, 1),
    Direction.RIGHT: (3, 3, 3),
    Direction.ACROSS: (2, 2, 2),
    Direction.HOLD: (),
    Direction.SCATTER: (1, 2, 3),
}
_DIRECTIONS = {
    Passing.CYCLE: (Direction.LEFT, Direction.RIGHT, Direction.ACROSS, Direction.HOLD),
    Passing.SCATTER: (Direction.SCATTER,),
    Passing.NONE: (Direction.HOLD,),
}


@dataclass(frozen=True)
class Rules:
    """Start from a mode's standard rules and change them.

    >>> STANDARD[Mode.CLASSIC].changed(rounds=4).house_rules
    {'rounds': 4}
    """

    mode: Mode = Mode.CLASSIC
    target: int | None = 100
    rounds: int | None = None
    passing: Passing = Passing.CYCLE
    queen_breaks_hearts: bool = True
    first_trick_points: bool = False
    jack_of_diamonds: bool = False
    moon: Moon = Moon.ADD

    def __post_init__(self) -> None:
        for name, most in (("target", MAX_TARGET), ("rounds", MAX_ROUNDS)):
            value = getattr(self, name)
            if value is not None and not 1 <= value <= most:
                raise InvalidRules(f"{name} must be from 1 to {most}")

    def changed(self, **house_rules: Any) -> "Rules":
        """These rules with some replaced; None leaves one as it is."""
        named = {name: value for name, value in house_rules.items() if value is not None}
        if "target" in named or "rounds" in named:
            named = {"target": None, "rounds": None} | named
        return replace(self, **named)

    @property
    def house_rules(self) -> dict[str, Any]:
        """What to name to get these rules from the mode's standard ones."""
        standard = STANDARD[self.mode]
        differing = [f.name for f in fields(self) if vars(self)[f.name] != vars(standard)[f.name]]
        if "target" in differing or "rounds" in differing:
            differing = ["target", "rounds", *differing]
        return {name: vars(self)[name] for name in differing if vars(self)[name] is not None}

    @cached_property
    def laws(self) -> Laws:
        classic = self.mode is Mode.CLASSIC
        queen = 1 << QUEEN_OF_SPADES
        penalties = HEARTS | queen if classic else HEARTS
        return Laws(
            penalties=penalties,
            breakers=HEARTS | queen if self.queen_breaks_hearts else HEARTS,
            barred_from_first_trick=0 if self.first_trick_points else penalties,
            hearts_cost_rank=int(not classic),
            jack_points=-10 if self.jack_of_diamonds else 0,
            shot_points=26 if classic else 104,
            shot_subtracts=int(self.moon is Moon.SUBTRACT),
        )

    def direction(self, round_number: int) -> Direction:
        cycle = _DIRECTIONS[self.passing]
        return cycle[(round_number - 1) % len(cycle)]

    def ends_game(self, round_number: int, totals: BySeat) -> bool:
        reached_target = self.target is not None and max(totals) >= self.target
        return reached_target or round_number == self.rounds


STANDARD = {
    Mode.CLASSIC: Rules(),
    Mode.PLUS: Rules(
        Mode.PLUS, target=None, rounds=1, passing=Passing.SCATTER, queen_breaks_hearts=False
    ),
}

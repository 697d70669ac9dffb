"""The rules as data: the two modes, the table sizes, and the house rules that change them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints

from bot.engine import play
from bot.engine.cards import (
    CLUBS,
    DECK,
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    Card,
    CardSet,
    cards,
    each,
    lowest,
    rank_of,
    set_of,
)
from bot.engine.seats import BySeat, Seat

MAX_TARGET = 1000
MAX_ROUNDS = 40
PASS_SIZE = 3


class InvalidRules(ValueError):
    """Rules that no game can be played by. Each subclass is one fault."""


@dataclass
class OutOfRange(InvalidRules):
    name: str
    allowed: range


@dataclass
class UnknownValue(InvalidRules):
    name: str
    value: object


@dataclass
class TeamsNeedFourPlayers(InvalidRules):
    players: int


@dataclass
class EndlessGame(InvalidRules):
    """Neither a target nor a number of rounds."""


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
    LEFT2 = "left2"
    RIGHT2 = "right2"
    ACROSS = "across"
    HOLD = "hold"
    SCATTER = "scatter"


class _TableSize(NamedTuple):
    left_out: CardSet
    cycle: tuple[Direction, ...]


def _table_size(left_out: str, cycle: str) -> _TableSize:
    return _TableSize(cards(left_out), tuple(map(Direction, cycle.split())))


_TABLE_SIZES = {
    3: _table_size("2D", "left right hold"),
    4: _table_size("", "left right across hold"),
    5: _table_size("2D 2C", "left right left2 right2 hold"),
    6: _table_size("2D 2C 3D 3C", "left right left2 right2 across hold"),
}
MAX_PLAYERS = max(_TABLE_SIZES)


class _Variant(NamedTuple):
    """All that sets a mode apart."""

    costs: Mapping[Card, int]
    standard: Mapping[str, Any]
    """Its standard house rules, where they are not the defaults of `Rules`."""


_VARIANTS = {
    Mode.CLASSIC: _Variant(dict.fromkeys(each(HEARTS), 1) | {QUEEN_OF_SPADES: 13}, {}),
    Mode.PLUS: _Variant(
        {heart: rank_of(heart) + 2 for heart in each(HEARTS)},
        {"target": None, "rounds": 1, "passing": Passing.SCATTER, "queen_breaks_hearts": False},
    ),
}


class HouseRule(NamedTuple):
    """What a field of `Rules` declares. Discord's options and a record's keys come from these."""

    name: str
    type: type
    """`int`, `bool` or an enum."""
    range: range | None
    """The values that an `int` may have."""
    costs: Mapping[Card, int]
    """What cards cost while a `bool` is on."""
    optional: bool


@dataclass(frozen=True)
class Rules:
    """Start from a mode's standard rules and change them. They are checked as they are made.

    >>> rules = STANDARD[Mode.CLASSIC].changed(players=5, rounds=4)
    >>> rules.house_rules
    {'rounds': 4, 'players': 5}
    >>> rules.hand_size, rules.steps(Direction.RIGHT)
    (10, (4, 4, 4))

    Every field after `mode` is a house rule. Its annotation may add the `range` of a number, or
    what cards cost while a switch is on. A card that costs more than nothing is a penalty card.
    """

    mode: Mode = Mode.CLASSIC
    target: Annotated[int | None, range(1, MAX_TARGET + 1)] = 100
    rounds: Annotated[int | None, range(1, MAX_ROUNDS + 1)] = None
    players: Annotated[int, range(min(_TABLE_SIZES), MAX_PLAYERS + 1)] = 4
    teams: bool = False
    passing: Passing = Passing.CYCLE
    queen_breaks_hearts: bool = True
    first_trick_points: bool = False
    jack_of_diamonds: Annotated[bool, {JACK_OF_DIAMONDS: -10}] = False
    moon: Moon = Moon.ADD

    def __post_init__(self) -> None:
        for rule in _FIELDS:
            object.__setattr__(self, rule.name, _checked(rule, getattr(self, rule.name)))
        if self.teams and self.players != 4:
            raise TeamsNeedFourPlayers(self.players)
        if self.target is None and self.rounds is None:
            raise EndlessGame

    def changed(self, **house_rules: Any) -> Rules:
        """These rules with some replaced; None leaves one as it is.

        Naming one of `target` and `rounds` drops the other.
        """
        named = {name: value for name, value in house_rules.items() if value is not None}
        if "target" in named or "rounds" in named:
            named = {"target": None, "rounds": None} | named
        return replace(self, **named)

    @property
    def house_rules(self) -> dict[str, Any]:
        """What to name to get these rules from the mode's standard ones."""
        ours, standard = vars(self), vars(STANDARD[self.mode])
        differing = [rule.name for rule in HOUSE_RULES if ours[rule.name] != standard[rule.name]]
        if "target" in differing or "rounds" in differing:
            differing = ["target", "rounds", *differing]
        return {name: ours[name] for name in differing if ours[name] is not None}

    # The table

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def sides(self) -> int:
        """How many scores are kept: one a seat, or one a team."""
        return 2 if self.teams else self.players

    def side_of(self, seat: Seat) -> tuple[Seat, ...]:
        """The seats that score together.

        >>> Rules().side_of(3), Rules(teams=True).side_of(3)
        ((3,), (1, 3))
        """
        return tuple(self.seats[seat % self.sides :: self.sides])

    # The cards

    @property
    def deck(self) -> CardSet:
        return DECK & ~_TABLE_SIZES[self.players].left_out

    @cached_property
    def hand_size(self) -> int:
        return self.deck.bit_count() // self.players

    @property
    def opening_card(self) -> Card:
        """The lowest club in the deck."""
        return lowest(self.deck & CLUBS)

    @cached_property
    def costs(self) -> tuple[int, ...]:
        """By card, the points for taking it."""
        costs = dict(_VARIANTS[self.mode].costs)
        for rule in HOUSE_RULES:
            if getattr(self, rule.name):
                costs |= rule.costs
        return tuple(costs.get(card, 0) for card in each(DECK))

    @cached_property
    def penalties(self) -> CardSet:
        """The cards that a moon needs."""
        return set_of(card for card in each(self.deck) if self.costs[card] > 0)

    @cached_property
    def penalty_points(self) -> int:
        """What they cost together, which is also what a moon is worth."""
        return sum(self.costs[card] for card in each(self.penalties))

    @property
    def fair_share(self) -> float:
        """A side's even share of a round's penalty points."""
        return self.penalty_points / self.sides

    def face_points(self, taken: CardSet) -> int:
        """What these cards cost if nobody shoots.

        >>> Rules().face_points(cards("QS 2H AH 9C"))
        15
        """
        return play.face_points(self.for_round, taken)

    @cached_property
    def for_round(self) -> play.RoundRules:
        return play.RoundRules(
            players=self.players,
            sides=self.sides,
            deck=self.deck,
            opening_card=self.opening_card,
            penalties=self.penalties,
            bonuses=set_of(card for card in each(self.deck) if self.costs[card] < 0),
            breakers=HEARTS | (1 << QUEEN_OF_SPADES if self.queen_breaks_hearts else 0),
            barred_from_first_trick=0 if self.first_trick_points else self.penalties,
            penalty_points=self.penalty_points,
            moon_subtracts=int(self.moon is Moon.SUBTRACT),
            target=self.target or 0,
            rounds=self.rounds or 0,
            costs=self.costs,
        )

    # The pass

    @property
    def directions(self) -> tuple[Direction, ...]:
        """Every pass that a table of this size can have."""
        return (*_TABLE_SIZES[self.players].cycle, Direction.SCATTER)

    @property
    def cycle(self) -> tuple[Direction, ...]:
        """The passes of this game, which repeat."""
        return {
            Passing.CYCLE: _TABLE_SIZES[self.players].cycle,
            Passing.SCATTER: (Direction.SCATTER,),
            Passing.NONE: (Direction.HOLD,),
        }[self.passing]

    def direction(self, round_number: int) -> Direction:
        return self.cycle[(round_number - 1) % len(self.cycle)]

    def steps(self, direction: Direction) -> tuple[int, ...]:
        """How many seats to the left each passed card travels, in the order chosen."""
        return self._steps[direction]

    @cached_property
    def _steps(self) -> dict[Direction, tuple[int, ...]]:
        across, right = self.players // 2, self.players - 1
        return {
            Direction.LEFT: (1,) * PASS_SIZE,
            Direction.RIGHT: (right,) * PASS_SIZE,
            Direction.LEFT2: (2,) * PASS_SIZE,
            Direction.RIGHT2: (right - 1,) * PASS_SIZE,
            Direction.ACROSS: (across,) * PASS_SIZE,
            Direction.HOLD: (),
            Direction.SCATTER: (1, across, right),
        }

    # The end

    def ends_game(self, round_number: int, totals: BySeat) -> bool:
        return play.ends_game(self.for_round, round_number, max(totals))

    def places(self, totals: Sequence[Any]) -> BySeat:
        """The lowest total is first, ties share the place, and a team counts once.

        >>> Rules().places((40, 12, 12, 101)), Rules(teams=True).places((101, 60, 101, 60))
        ((3, 1, 1, 4), (2, 1, 2, 1))
        """
        return tuple(
            1 + len({self.side_of(other) for other in self.seats if totals[other] < total})
            for total in totals
        )


def _declared(name: str, annotation: Any) -> HouseRule:
    extras = getattr(annotation, "__metadata__", ())
    bare = annotation.__origin__ if extras else annotation
    kind, *or_none = get_args(bare) or (bare,)
    allowed = next((extra for extra in extras if isinstance(extra, range)), None)
    costs = next((extra for extra in extras if isinstance(extra, dict)), {})
    return HouseRule(name, kind, allowed, costs, optional=bool(or_none))


def _checked(rule: HouseRule, value: Any) -> Any:
    """The value in the rule's own type, so that `"subtract"` becomes `Moon.SUBTRACT`."""
    if value is None and rule.optional:
        return None
    try:
        converted = rule.type(value)
    except TypeError, ValueError, OverflowError:
        raise UnknownValue(rule.name, value) from None
    if converted != value:  # bool("no") and int(2.5) convert, but to something else
        raise UnknownValue(rule.name, value)
    if rule.range and converted not in rule.range:
        raise OutOfRange(rule.name, rule.range)
    return converted


_FIELDS = tuple(_declared(*field) for field in get_type_hints(Rules, include_extras=True).items())
HOUSE_RULES = tuple(rule for rule in _FIELDS if rule.name != "mode")

STANDARD = {mode: Rules(mode, **variant.standard) for mode, variant in _VARIANTS.items()}

"""Rounds and rules to and from JSON, with the engine's faults put into words."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from bot.engine import faults
from bot.engine.cards import (
    Card,
    InvalidCard,
    each,
    label,
    read_cards,
    set_of,
    suit_of,
    write_cards,
)
from bot.engine.play import Obligation
from bot.engine.round import Move, Round
from bot.engine.rules import (
    HOUSE_RULES,
    STANDARD,
    Direction,
    EndlessGame,
    InvalidRules,
    Mode,
    OutOfRange,
    Rules,
    TeamsNeedFourPlayers,
    UnknownValue,
)

Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class BadRecord(ValueError):
    """An illegal or malformed record."""

    def __init__(self, fault: str, where: str = "") -> None:
        super().__init__(f"{where}: {fault}" if where else fault)
        self.where = where

    def on_line(self, number: int) -> str:
        return f"line {number}{',' if self.where else ':'} {self}"


_house_rule_fields: dict[str, Any] = {rule.name: (rule.type | None, None) for rule in HOUSE_RULES}
_RulesJson: Any = create_model(
    "_RulesJson",
    __config__=ConfigDict(strict=True, extra="forbid"),
    mode=(Mode, Mode.CLASSIC),
    **_house_rule_fields,
)


class _RecordJson(BaseModel):
    model_config = ConfigDict(strict=True)

    rules: _RulesJson = _RulesJson()
    direction: Direction = Field(alias="pass")
    hands: list[str]
    passes: list[str] | None = None
    plays: str | None = None
    scores: list[Score] | None = None
    points: list[Score] | None = None


def write_rules(rules: Rules) -> str:
    """Every field, so that no later change to a default can change them."""
    return json.dumps(asdict(rules))


def read_rules(text: str) -> Rules:
    """Whole, or a mode and what differs from its standard rules. Raises `BadRecord`.

    >>> rules = read_rules('{"mode": "classic", "rounds": 4}')
    >>> rules.target, read_rules(write_rules(rules)) == rules
    (None, True)
    """
    return _rules(_parse(_RulesJson, text), where="")


def write_record(round_: Round) -> str:
    public = round_.public
    record = {
        "rules": {"mode": public.rules.mode, **public.rules.house_rules},
        "pass": public.direction,
        "scores": public.scores,
        "hands": [write_cards(each(hand)) for hand in round_.dealt],
        "passes": [write_cards(cards) for cards in round_.passes],
        "plays": write_cards(card for _, card in public.plays),
    }
    return json.dumps(record | {"points": public.points} if public.is_over else record)


def read_record(line: str) -> Round:
    """Play a record's moves through the engine. Raises `BadRecord`."""
    record = _parse(_RecordJson, line)
    round_ = _deal(record)
    for seat, text in enumerate(record.passes or ()):
        if cards := _read(text, "passes"):
            if record.direction is Direction.HOLD:
                raise BadRecord("nothing is passed in a hold round", "passes")
            round_ = _move(round_, Move(seat, cards), "passes")
    for number, card in enumerate(_read(record.plays or "", "plays"), 1):
        seat = min(round_.public.to_move, default=0)
        if round_.public.is_passing:
            raise BadRecord(f"seat {seat} has not passed yet", f"play {number}")
        round_ = _move(round_, Move(seat, (card,)), f"play {number}")

    if record.points is not None:
        if not round_.public.is_over:
            raise BadRecord("the round is not finished", "points")
        if record.points != (scored := list(round_.public.points)):
            raise BadRecord(f"the cards score {scored}, not {record.points}", "points")
    return round_


def _parse[Json: BaseModel](model: type[Json], text: str) -> Json:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part)[:40] for part in first["loc"])
        raise BadRecord(first["msg"].replace("line 1 ", ""), where) from None


def _rules(named: Any, where: str) -> Rules:
    try:
        return STANDARD[named.mode].changed(**dict(named))
    except InvalidRules as error:
        raise BadRecord(describe(error), where) from None


def _deal(record: _RecordJson) -> Round:
    rules = _rules(record.rules, "rules")
    for key in ("hands", "passes", "scores", "points"):
        if (entries := getattr(record, key)) is not None and len(entries) != rules.players:
            raise BadRecord(f"{rules.players} players need one each, not {len(entries)}", key)
    hands = []
    for seat, text in enumerate(record.hands):
        # Counted here too, because a set of cards cannot show that one was written twice.
        if (
            len(cards := _read(text, "hands")) != rules.hand_size
            and not set_of(cards) & ~rules.deck
        ):
            raise BadRecord(
                f"seat {seat} must have {rules.hand_size} cards, not {len(cards)}", "hands"
            )
        hands.append(set_of(cards))
    try:
        return Round.deal(rules, tuple(hands), record.direction, scores=tuple(record.scores or ()))
    except faults.InvalidDeal as error:
        keys = {faults.ImpossiblePass: "pass", faults.PartnersScoresDiffer: "scores"}
        raise BadRecord(describe(error), keys.get(type(error), "hands")) from None


def _read(text: str, where: str) -> tuple[Card, ...]:
    try:
        return read_cards(text)
    except InvalidCard as error:
        raise BadRecord(describe(error), where) from None


def _move(round_: Round, move: Move, where: str) -> Round:
    try:
        return round_.after(move)
    except faults.IllegalMove as error:
        raise BadRecord(describe(error), where) from None


def describe(fault: Exception) -> str:
    """One of the engine's faults, in the command line's words."""
    match fault:
        case InvalidCard(text):
            return f"{text!r} is not a card"
        case OutOfRange(name, allowed):
            return f"{name} must be from {allowed[0]} to {allowed[-1]}"
        case UnknownValue(name, value):
            return f"{name} cannot be {value!r}"
        case TeamsNeedFourPlayers(players):
            return f"teams need 4 players, not {players}"
        case EndlessGame():
            return "a game needs a target or a number of rounds"
        case faults.WrongNumberOfHands(expected, found):
            return f"there must be {expected} hands, not {found}"
        case faults.WrongHandSize(seat, expected, found):
            return f"seat {seat} must have {expected} different cards, not {found}"
        case faults.DealtTwice(card):
            return f"the {label(card)} is dealt twice"
        case faults.LeftOutCard(card, players):
            return f"the {label(card)} is left out of the deck with {players} players"
        case faults.ImpossiblePass(direction, players):
            return f"{players} players cannot pass {direction}"
        case faults.PartnersScoresDiffer((one, other)):
            return f"seats {one} and {other} are partners, and must have the same score"
        case faults.NoDealDue():
            return "no deal is due"
        case faults.RoundIsOver():
            return "the round is over"
        case faults.OutOfTurn(seat):
            return f"it is not seat {seat}'s turn"
        case faults.CardNotHeld(seat, card):
            return f"seat {seat} does not hold the {label(card)}"
        case faults.MustPassThree(seat):
            return f"seat {seat} must pass three different cards"
        case faults.MustPlayOne(seat):
            return f"seat {seat} must play one card"
        case faults.BrokenObligation(seat, obligation, lead):
            return f"seat {seat} must {_duty(obligation, lead)}"
    return str(fault)


def _duty(obligation: Obligation, lead: Card) -> str:
    match obligation:
        case Obligation.LEAD_THE_OPENING_CARD:
            return f"lead the {label(lead)}"
        case Obligation.FOLLOW_SUIT:
            return f"follow {('clubs', 'diamonds', 'spades', 'hearts')[suit_of(lead)]}"
        case Obligation.NO_PENALTY_ON_THE_FIRST_TRICK:
            return "keep penalty cards off the first trick"
    return "lead another suit until hearts are broken"

"""Rounds to and from lines of JSON."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.engine.cards import Card, InvalidCard, each, read_cards, set_of, write_cards
from bot.engine.round import IllegalMove, InvalidDeal, Move, Round
from bot.engine.rules import STANDARD, Direction, InvalidRules, Mode, Moon, Passing, Rules

T = TypeVar("T")
Json = TypeVar("Json", bound=BaseModel)
FourOf = Annotated[list[T], Field(min_length=4, max_length=4)]
Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class BadRecord(ValueError):
    """An illegal or malformed record."""

    def __init__(self, fault: str, where: str = "") -> None:
        super().__init__(f"{where}: {fault}" if where else fault)
        self.where = where

    def on_line(self, number: int) -> str:
        return f"line {number}{',' if self.where else ':'} {self}"


class _RulesJson(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    mode: Mode = Mode.CLASSIC
    target: int | None = None
    rounds: int | None = None
    passing: Passing | None = None
    queen_breaks_hearts: bool | None = None
    first_trick_points: bool | None = None
    jack_of_diamonds: bool | None = None
    moon: Moon | None = None

    def rules(self) -> Rules:
        return STANDARD[self.mode].changed(**dict(self))


class _RecordJson(BaseModel):
    model_config = ConfigDict(strict=True)

    rules: _RulesJson = _RulesJson()
    direction: Direction = Field(alias="pass")
    hands: FourOf[str]
    passes: FourOf[str] | None = None
    plays: str | None = None
    scores: FourOf[Score] = [0, 0, 0, 0]
    points: FourOf[Score] | None = None


def write_rules(rules: Rules) -> str:
    return json.dumps(_name_rules(rules))


def read_rules(text: str) -> Rules:
    """Raises `BadRecord` or `InvalidRules`."""
    return _parse(_RulesJson, text).rules()


def write_record(round_: Round) -> str:
    public = round_.public
    record = {
        "rules": _name_rules(public.rules),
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
            if not record.direction.steps:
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


def _parse(model: type[Json], text: str) -> Json:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part)[:40] for part in first["loc"])
        raise BadRecord(first["msg"].replace("line 1 ", ""), where) from None


def _name_rules(rules: Rules) -> dict[str, Any]:
    return {"mode": rules.mode, **rules.house_rules}


def _deal(record: _RecordJson) -> Round:
    hands = []
    for seat, text in enumerate(record.hands):
        if len(cards := _read(text, "hands")) != 13:
            raise BadRecord(f"seat {seat} must have 13 cards, not {len(cards)}", "hands")
        hands.append(set_of(cards))
    try:
        rules = record.rules.rules()
        return Round.deal(rules, tuple(hands), record.direction, scores=tuple(record.scores))
    except InvalidRules as error:
        raise BadRecord(str(error), "rules") from None
    except InvalidDeal as error:
        raise BadRecord(str(error), "hands") from None


def _read(text: str, where: str) -> tuple[Card, ...]:
    try:
        return read_cards(text)
    except InvalidCard as error:
        raise BadRecord(str(error), where) from None


def _move(round_: Round, move: Move, where: str) -> Round:
    try:
        return round_.after(move)
    except IllegalMove as error:
        raise BadRecord(str(error), where) from None

"""The options that several commands share. Those for house rules follow from their declarations."""

import inspect
from collections.abc import Callable, Container
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.domain.people import Speed
from bot.domain.setup import LONGEST_CLOCK, SHORTEST_CLOCK
from bot.domain.standings import Measure
from bot.engine.rules import HOUSE_RULES, HouseRule, InvalidRules, Mode, Rules
from bot.levels import Level
from bot.records import describe
from bot.ui.screens.leaderboard import Period
from bot.ui.screens.refusals import Declined
from bot.ui.screens.rules import RULE_WORDS
from bot.ui.words import duration

F = TypeVar("F", bound=Callable[..., Any])

AI = "How well the AI plays"
CLOCK = "Seconds for a move when several people play. Over an hour makes a slow game"
USUAL_CLOCKS = (30, 60, 90, 5 * 60, 60 * 60, 8 * 60 * 60, 24 * 60 * 60, LONGEST_CLOCK)


class OneOf(app_commands.Transformer[Any]):
    """discord.py would offer an enum's members by their names, in capitals."""

    def __init__(self, enum: type[StrEnum]) -> None:
        self._enum = enum

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=member.value, value=member.value) for member in self._enum]

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> StrEnum:
        return self._enum(value)


if TYPE_CHECKING:
    ModeChoice: TypeAlias = Mode
    LevelChoice: TypeAlias = Level
    SpeedChoice: TypeAlias = Speed
    MeasureChoice: TypeAlias = Measure
    PeriodChoice: TypeAlias = Period
    Clock: TypeAlias = int
else:
    ModeChoice = Transform[Mode, OneOf(Mode)]
    LevelChoice = Transform[Level, OneOf(Level)]
    SpeedChoice = Transform[Speed, OneOf(Speed)]
    MeasureChoice = Transform[Measure, OneOf(Measure)]
    PeriodChoice = Transform[Period, OneOf(Period)]
    Clock = Range[int, SHORTEST_CLOCK, LONGEST_CLOCK]


async def suggest_clocks(interaction: discord.Interaction[Any], typed: str) -> list[Choice[int]]:
    """For a number, that many of each unit."""
    number = int(typed) if (typed := str(typed)).isdecimal() and len(typed) < 7 else 0
    meant = [number * unit for unit in (1, 60, 60 * 60, 24 * 60 * 60)]
    fitting = [seconds for seconds in meant if SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK]
    return [Choice(name=duration(seconds), value=seconds) for seconds in fitting or USUAL_CLOCKS]


def check_range(option: str, value: float, least: int, most: int) -> None:
    """Discord checks this too, unless a client has an outdated form of the command."""
    if not least <= value <= most:
        raise _not_allowed(f"{option} must be from {least} to {most}")


def check_clock(seconds: float) -> None:
    check_range("clock", seconds, SHORTEST_CLOCK, LONGEST_CLOCK)


def house_rule_options(but: Container[str] = ()) -> Callable[[F], F]:
    """Show Discord an option for each house rule in place of the handler's `**house_rules`."""
    offered = [rule for rule in HOUSE_RULES if rule.name not in but]

    def with_options(handler: F) -> F:
        *own, _ = inspect.signature(handler).parameters.values()
        added = [
            inspect.Parameter(
                r.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_type(r)
            )
            for r in offered
        ]
        handler.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        return app_commands.describe(**{rule.name: _description(rule) for rule in offered})(handler)

    return with_options


def with_house_rules(rules: Rules, house_rules: dict[str, Any]) -> Rules:
    try:
        return rules.changed(**house_rules)
    except InvalidRules as error:
        raise _not_allowed(describe(error)) from None


def _type(rule: HouseRule) -> Any:
    if rule.range:
        return Range[int, rule.range[0], rule.range[-1]]
    return Transform[rule.type, OneOf(rule.type)] if issubclass(rule.type, StrEnum) else rule.type


def _description(rule: HouseRule) -> str:
    words = RULE_WORDS[rule.name].option
    return f"{words} ({rule.range[0]} to {rule.range[-1]})" if rule.range else words


def _not_allowed(why: str) -> Declined:
    return Declined(f"Nothing has changed, because {why}.")

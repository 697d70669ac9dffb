"""The options that several commands share. Those for house rules follow from their declarations."""

import inspect
from collections.abc import Callable, Container
from enum import StrEnum
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform, locale_str

from bot.domain.people import Speed
from bot.domain.setup import LONGEST_CLOCK, SHORTEST_CLOCK
from bot.domain.standings import Measure
from bot.engine.rules import HOUSE_RULES, HouseRule, Mode, OutOfRange, Rules, TeamsNeedFourPlayers
from bot.levels import Level
from bot.ui.command_words import for_discord, localized
from bot.ui.handling import reader_language
from bot.ui.languages import offered, own_name
from bot.ui.request import Request
from bot.ui.screens.choices import called
from bot.ui.screens.leaderboard import Period
from bot.ui.screens.refusals import Declined
from bot.ui.screens.rules import RULE_WORDS
from bot.ui.translation import speaking, tr
from bot.ui.words import duration

AI = localized("How well the AI plays")
CLOCK = localized("Seconds for a move when several people play. Over an hour makes a slow game")
USUAL_CLOCKS = (30, 60, 90, 5 * 60, 60 * 60, 8 * 60 * 60, 24 * 60 * 60, LONGEST_CLOCK)

_AUTOMATIC = "automatic"
LANGUAGES = [
    Choice(name=localized("automatic"), value=_AUTOMATIC),
    *(Choice(name=own_name(code), value=code) for code in offered()),
]


class OneOf(app_commands.Transformer[Any]):
    """discord.py would offer an enum's members by their names, in capitals."""

    def __init__(self, enum: type[StrEnum]) -> None:
        self._enum = enum

    @property
    def choices(self) -> list[Choice[Any]]:
        return [
            Choice(name=for_discord(called(member)), value=member.value) for member in self._enum
        ]

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> StrEnum:
        return self._enum(value)


if TYPE_CHECKING:
    type ModeChoice = Mode
    type LevelChoice = Level
    type SpeedChoice = Speed
    type MeasureChoice = Measure
    type PeriodChoice = Period
    type Clock = int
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
    with speaking(await reader_language(Request(interaction))):
        return [
            Choice(name=duration(seconds), value=seconds) for seconds in fitting or USUAL_CLOCKS
        ]


def chosen_language(given: str | None, before: str | None) -> str | None:
    return None if given == _AUTOMATIC else given or before


def check_range(option: str, value: float, least: int, most: int) -> None:
    """Discord checks this too, unless a client has an outdated form of the command."""
    if not least <= value <= most:
        raise _out_of_range(option, least, most)


def check_clock(seconds: float) -> None:
    check_range("clock", seconds, SHORTEST_CLOCK, LONGEST_CLOCK)


def house_rule_options[F: Callable[..., Any]](but: Container[str] = ()) -> Callable[[F], F]:
    """Show Discord an option for each house rule in place of the handler's `**house_rules`."""
    shown = [rule for rule in HOUSE_RULES if rule.name not in but]

    def with_options(handler: F) -> F:
        *own, _ = inspect.signature(handler).parameters.values()
        added = [
            inspect.Parameter(
                r.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_type(r)
            )
            for r in shown
        ]
        handler.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        return app_commands.describe(**{rule.name: _description(rule) for rule in shown})(handler)

    return with_options


def with_house_rules(rules: Rules, house_rules: dict[str, Any]) -> Rules:
    try:
        return rules.changed(**house_rules)
    except OutOfRange as error:
        raise _out_of_range(error.name, error.allowed[0], error.allowed[-1]) from None
    except TeamsNeedFourPlayers as error:
        raise Declined(
            tr(
                "Nothing has changed, because teams need 4 players, not {players}.",
                players=error.players,
            )
        ) from None


def _type(rule: HouseRule) -> Any:
    if rule.range:
        return Range[int, rule.range[0], rule.range[-1]]
    return Transform[rule.type, OneOf(rule.type)] if issubclass(rule.type, StrEnum) else rule.type


def _description(rule: HouseRule) -> locale_str:
    words = RULE_WORDS[rule.name].option
    if not rule.range:
        return for_discord(words)
    return localized(
        "{description} ({least} to {most})",
        description=words,
        least=rule.range[0],
        most=rule.range[-1],
    )


def _out_of_range(option: str, least: int, most: int) -> Declined:
    return Declined(
        tr(
            "Nothing has changed, because {option} must be from {least} to {most}.",
            option=option,
            least=least,
            most=most,
        )
    )

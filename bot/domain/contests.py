"""Contests: many people, each alone at a table, on the same deals."""

from datetime import date
from typing import NamedTuple

from bot.domain.standings import Page
from bot.engine.cards import Card
from bot.engine.rules import Rules
from bot.engine.views import PublicView

_DAILY, _TOURNAMENT = "daily ", "tournament "


class Contest(NamedTuple):
    name: str
    """Also the name of its series of deals."""
    rules: Rules
    closes_at: float
    expert_margin: float | None = None


class Tournament(NamedTuple):
    number: int
    contest: Contest
    guild_id: int
    channel_id: int
    opener_user_id: int | None
    tries: int
    others_have_begun: bool
    """Someone besides its opener."""
    ended_early: bool
    is_announced: bool
    language: str | None = None


class RoundRecord(NamedTuple):
    """The best or the worst score in one round."""

    margin: float
    user_id: int
    name: str | None
    shared_by: int


class Progress(NamedTuple):
    tournament: Tournament
    standings: Page
    is_open: bool
    rounds: list[tuple[RoundRecord, RoundRecord]] | None = None
    """Each one's best and worst, once the tournament is over."""


class Decision(NamedTuple):
    """A player's choice, beside those of the others who came to the same position."""

    then: PublicView
    chosen: tuple[Card, ...]
    others: list[tuple[tuple[Card, ...], int]]
    """Each choice with how many made it, commonest first."""


def tournament_name(number: int) -> str:
    return f"{_TOURNAMENT}{number}"


def tournament_number(name: str | None) -> int | None:
    return int(name.removeprefix(_TOURNAMENT)) if name and name.startswith(_TOURNAMENT) else None


def daily_name(day: date) -> str:
    return f"{_DAILY}{day}"


def day_of(name: str | None) -> date | None:
    """
    >>> day_of(daily_name(date(2026, 1, 31))), day_of(None)
    (datetime.date(2026, 1, 31), None)
    """
    is_daily = name and name.startswith(_DAILY)
    return date.fromisoformat(name.removeprefix(_DAILY)) if name and is_daily else None

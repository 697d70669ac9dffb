"""Contests: many people, each alone at a table, on the same deals."""

from datetime import date
from typing import NamedTuple

from bot.engine.rules import Rules

_DAILY = "daily "


class Contest(NamedTuple):
    name: str
    """Also the name of its series of deals."""
    rules: Rules
    closes_at: float
    expert_margin: float | None = None


def daily_name(day: date) -> str:
    return f"{_DAILY}{day}"


def day_of(name: str | None) -> date | None:
    """
    >>> day_of(daily_name(date(2026, 1, 31))), day_of(None)
    (datetime.date(2026, 1, 31), None)
    """
    is_daily = name and name.startswith(_DAILY)
    return date.fromisoformat(name.removeprefix(_DAILY)) if name and is_daily else None

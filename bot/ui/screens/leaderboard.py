"""A server's ranking."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.domain.standings import PROVISIONAL_GAMES, Measure, Page, Standing
from bot.engine.rules import Mode
from bot.ui.buttons import Action, Press
from bot.ui.layout import GOLD, Screen, button, divider, page_buttons, panel, rows, text
from bot.ui.screens.rules import MODES
from bot.ui.words import count, minus, name_or_mention, small


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


_PERIOD_NAMES = {Period.WEEK: "last 7 days", Period.MONTH: "last 30 days", Period.ALL: "all time"}
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}
_HOW_TO_GET_ON = {
    Measure.RATING: "Finish a ranked game here with `/hearts start`",
    Measure.WINS: "Finish a game here with `/hearts start`",
    Measure.POINTS: "Finish a ranked game here with `/hearts start`",
    Measure.MOONS: "Finish a ranked game here with `/hearts start`",
    Measure.DAILY: "Run `/hearts daily` here and finish it",
}


class Board(NamedTuple):
    """Which leaderboard. Its buttons carry this."""

    mode: Mode
    measure: Measure
    period: Period
    when: int
    """The season; for the daily, the day's ordinal."""
    table_id: int = 0
    """With a table, it is that table's server's, wherever it is shown."""

    def press(self, page: int) -> Press:
        choices = [list(type(choice)).index(choice) for choice in self[:3]]
        return Press(Action.LEADERBOARD, self.table_id, numbers=(*choices, page, self.when))


def leaderboard(page: Page, board: Board, latest: int, expert_margin: float | None) -> Screen:
    """`latest` is the season that is running, or today's ordinal."""
    mode, measure, period, when, _ = board
    turning = page_buttons(page.number, page.last, board.press)
    if measure is Measure.DAILY:
        day = "Today's daily" if when == latest else f"The daily of {date.fromordinal(when)}"
        scope = f"{day} · points better than the table"
        earlier, later = (board._replace(when=when + step).press(1) for step in (-1, 1))
        days = [button("Day before", earlier), button("Day after", later, enabled=when < latest)]
    else:
        scope, days = f"{MODES[mode].name} · by {measure} · {_PERIOD_NAMES[period]}", []
        if latest > 1:
            scope = f"Season {when} · {scope.removesuffix(f' · {_PERIOD_NAMES[Period.ALL]}')}"
    listed = standings(page.rows, measure, page.own)
    can_get_on = when == latest and not page.own
    own = None if not can_get_on else small(f"{_HOW_TO_GET_ON[measure]} to get on this board.")
    if page.own and page.own not in page.rows:
        own = "\n".join(standings([page.own], measure, page.own))
    notes = [f"Page {page.number} of {page.last}"] if page.last > 1 else []
    if expert_margin is not None:
        notes.append(f"The expert AI scored {minus(expert_margin, '+.1f')}")
    return Screen(
        panel(
            text("## Leaderboard", small(scope), *(listed or ["Nobody is here yet."])),
            divider() if own or notes else None,
            text(own, small(" · ".join(notes)) if notes else None),
            *rows(turning),
            *rows(days),
            colour=GOLD,
        )
    )


def standings(listed: list[Standing], measure: Measure, own: Standing | None) -> list[str]:
    settled = [_row(row, measure, own=row == own) for row in listed if not row.provisional]
    provisional = [_row(row, measure, own=row == own) for row in listed if row.provisional]
    heading = small(f"Provisional: under {PROVISIONAL_GAMES} ranked games")
    return [*settled, heading, *provisional] if provisional else settled


def _row(row: Standing, measure: Measure, *, own: bool) -> str:
    games = f" in {count(row.games, 'game')}"
    value = {
        Measure.RATING: f"**{row.value:.0f}** · {count(row.games, 'game')}",
        Measure.WINS: f"**{count(int(row.value), 'win')}**{games}",
        Measure.POINTS: f"**{minus(row.value, '.1f')}** a round{games}",
        Measure.MOONS: f"**{count(int(row.value), 'moon')}**{games}",
        Measure.DAILY: f"**{minus(row.value, '+.1f')}**",
    }[measure]
    is_for_nothing = measure in (Measure.WINS, Measure.MOONS) and not row.value
    medal = "" if row.provisional or is_for_nothing else _MEDALS.get(row.place, "")
    who = name_or_mention(row.name, row.user_id) + " (you)" * own
    return f"`{row.place:>2}`{medal} {who} · {value}"

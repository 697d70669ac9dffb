"""A server's ranking."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.domain.standings import PROVISIONAL_GAMES, Measure, Page, Standing
from bot.engine.rules import Mode
from bot.ui import languages
from bot.ui.buttons import Action, Press
from bot.ui.layout import GOLD, Screen, button, divider, page_buttons, panel, rows, text
from bot.ui.screens.rules import MODES
from bot.ui.translation import figure, later, plural, tr
from bot.ui.words import in_games, n_moons, n_wins, name_or_mention, small


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


_PERIOD_NAMES = {
    Period.WEEK: later("last 7 days"),
    Period.MONTH: later("last 30 days"),
    Period.ALL: later("all time"),
}
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}
_RANKED_BY = {
    Measure.RATING: later("by rating"),
    Measure.WINS: later("by wins"),
    Measure.POINTS: later("by points a round"),
    Measure.MOONS: later("by moons"),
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
    language: str | None = None
    """For a public one, which keeps it whoever turns its pages."""

    def press(self, page: int) -> Press:
        choices = [list(type(choice)).index(choice) for choice in self[:3]]
        numbers = *choices, page, self.when, languages.as_number(self.language)
        return Press(Action.LEADERBOARD, self.table_id, numbers=numbers)


def leaderboard(page: Page, board: Board, latest: int, expert_margin: float | None) -> Screen:
    """`latest` is the season that is running, or today's ordinal."""
    mode, measure, period, when, *_ = board
    turning = page_buttons(page.number, page.last, board.press)
    if measure is Measure.DAILY:
        day = (
            tr("Today's daily")
            if when == latest
            else tr("The daily of {date}", date=date.fromordinal(when))
        )
        scope = [day, tr("points better than the table")]
        earlier, later = (board._replace(when=when + step).press(1) for step in (-1, 1))
        days = [
            button(tr("Day before"), earlier),
            button(tr("Day after"), later, enabled=when < latest),
        ]
    else:
        scope, days = [str(MODES[mode].name), str(_RANKED_BY[measure])], []
        if latest > 1:
            scope.insert(0, tr("Season {number}", number=when))
        if latest == 1 or period is not Period.ALL:
            scope.append(str(_PERIOD_NAMES[period]))
    listed = standings(page.rows, measure, page.own)
    can_get_on = when == latest and not page.own
    own = None if not can_get_on else small(_how_to_get_on(measure))
    if page.own and page.own not in page.rows:
        own = "\n".join(standings([page.own], measure, page.own))
    notes = (
        [tr("Page {number} of {last}", number=page.number, last=page.last)] if page.last > 1 else []
    )
    if expert_margin is not None:
        notes.append(tr("The expert AI scored {decimal}", decimal=figure(expert_margin, "+.1f")))
    return Screen(
        panel(
            text(
                f"## {tr('Leaderboard')}",
                small(" · ".join(scope)),
                *(listed or [tr("Nobody is here yet.")]),
            ),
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
    heading = small(
        plural(
            "Provisional: under {n} ranked game",
            "Provisional: under {n} ranked games",
            PROVISIONAL_GAMES,
        )
    )
    return [*settled, heading, *provisional] if provisional else settled


def _how_to_get_on(measure: Measure) -> str:
    if measure is Measure.DAILY:
        return tr("Run `/hearts daily` here and finish it to get on this board.")
    if measure is Measure.WINS:
        return tr("Finish a game here with `/hearts start` to get on this board.")
    return tr("Finish a ranked game here with `/hearts start` to get on this board.")


def _row(row: Standing, measure: Measure, *, own: bool) -> str:
    is_for_nothing = measure in (Measure.WINS, Measure.MOONS) and not row.value
    medal = "" if row.provisional or is_for_nothing else _MEDALS.get(row.place, "")
    who = name_or_mention(row.name, row.user_id)
    who = tr("{name} (you)", name=who) if own else who
    return f"`{row.place:>2}`{medal} {who} · {_value(row, measure)}"


def _value(row: Standing, measure: Measure) -> str:
    match measure:
        case Measure.RATING:
            return f"**{row.value:.0f}** · {plural('{n} game', '{n} games', row.games)}"
        case Measure.WINS:
            return in_games(n_wins(int(row.value)), row.games)
        case Measure.POINTS:
            return plural(
                "**{decimal}** a round in {n} game",
                "**{decimal}** a round in {n} games",
                row.games,
                decimal=figure(row.value, ".1f"),
            )
        case Measure.MOONS:
            return in_games(n_moons(int(row.value)), row.games)
        case Measure.DAILY:
            return f"**{figure(row.value, '+.1f')}**"

"""One player's stats, history and daily result."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import ButtonStyle

from bot.engine.laws import Seat
from bot.engine.rules import Mode
from bot.ratings import PROVISIONAL_GAMES, Rating
from bot.store.results import Record
from bot.tables.events import Ending
from bot.tables.outcome import margin
from bot.tables.schedule import end_of
from bot.tables.views import Overview
from bot.ui import charts
from bot.ui.buttons import Action, Press
from bot.ui.layout import GOLD, Attachment, Screen, button, divider, panel, picture, rows, text
from bot.ui.screens import table as lines
from bot.ui.screens.result import PLACES
from bot.ui.screens.rules import MODE_NAMES
from bot.ui.words import as_text, count, minus, moment, small


def stats(
    name: str,
    here: Sequence[Record],
    ratings: Mapping[Mode, Sequence[int]],
    everywhere: Sequence[Record],
    streak: int,
) -> Screen:
    """`everywhere` is empty for anyone but the player."""
    parts = [
        text(f"### {MODE_NAMES[r.mode]}", *_rating(ratings[r.mode]), *_record(r)) for r in here
    ]
    chart = None
    if any(ratings.values()):
        mode = max(ratings, key=lambda mode: len(ratings[mode]))
        line = {"": [Rating().shown, *ratings[mode]]}
        caption = f"ranked games of {MODE_NAMES[mode]}"
        chart = Attachment("rating.png", partial(charts.line_chart, line, caption))
        parts.append(picture(chart, f"The rating after each of the {caption}"))
    if list(everywhere) != list(here):
        parts += [
            text(f"### {MODE_NAMES[r.mode]}, all servers and DMs", *_record(r)) for r in everywhere
        ]
    if not parts:
        parts = [text("No finished games yet. `/hearts start` opens a table.")]
    daily = text(f"🔥 Daily streak: **{count(streak, 'day')}**") if streak else None
    return Screen(panel(text(f"## {as_text(name)}"), *parts, daily), chart)


def history(games: Sequence[tuple[Overview, Seat]], page: int, *, more: bool) -> Screen:
    parts = []
    for table, seat in games:
        review = button("Review", Press(Action.REVIEW, table.id))
        download = button("Download", Press(Action.RECORDS, table.id))
        parts += [divider(), text(*_game(table, seat)), *rows([review, download])]
    turning = [
        button("Newer", Press(Action.HISTORY, numbers=(page - 1,))) if page else None,
        button("Older", Press(Action.HISTORY, numbers=(page + 1,))) if more else None,
    ]
    empty = None if games else "Nothing yet. Finish a game with `/hearts start`, and it shows here."
    return Screen(panel(text("## Your games", empty), *parts, *rows(turning)))


def daily(table: Overview, seat: Seat, expert_margin: float | None, streak: int) -> Screen:
    assert table.finish and table.setup.day
    closes = moment(end_of(table.setup.day))
    review = button("Review", Press(Action.REVIEW, table.id), ButtonStyle.primary)
    footer = small(f"The next daily, and the review of this one: {closes}")
    heading = f"## {lines.title(table)}"
    if table.finish.ending is not Ending.FINISHED:
        return Screen(
            panel(text(heading, "You did not finish, and there is one try a day.", footer))
        )

    score = minus(margin(table.finish.totals, seat), "+.1f")
    expert = "is still playing" if expert_margin is None else minus(expert_margin, "+.1f")
    # Only how each round went against the table: a moon or the points would give a deal away.
    marks = "".join("🟢" if margin(r.points, seat) >= 0 else "🔻" for r in table.finished_rounds)
    return Screen(
        panel(
            text(
                heading,
                f"You: **{score}** against the table",
                f"The expert AI, in your seat: **{expert}**",
                f"🔥 Streak: **{count(streak, 'day')}**",
            ),
            text(small("To share:"), f"`{lines.title(table)} {marks} {score} 🔥{streak}`"),
            text(small("`/leaderboard by:daily` ranks those who ran it in that server."), footer),
            *rows([review]),
            colour=GOLD,
        )
    )


def _rating(ratings: Sequence[int]) -> list[str]:
    if not ratings:
        return []
    note = "provisional" if len(ratings) < PROVISIONAL_GAMES else f"best {max(ratings)}"
    return [f"Rating **{ratings[-1]}** ({note})"]


def _record(record: Record) -> list[str]:
    a_round = minus(record.points / record.rounds, ".1f") if record.rounds else "No"
    return [
        f"**{count(record.wins, 'win')}** in {count(record.games, 'game')}",
        f"Average place {record.average_place:.1f}",
        f"{a_round} points a round · {count(record.moons, 'moon')}",
    ]


def _game(table: Overview, seat: Seat) -> list[str]:
    finish = table.finish
    assert finish
    counted = finish.ending is Ending.FINISHED or seat in finish.forfeits
    place = PLACES[finish.places[seat]] if counted else "Unfinished"
    return [
        f"**{place}** · {count(finish.totals[seat], 'point')} · {lines.title(table)}",
        small(
            f"{moment(finish.at, 'f')} · {count(len(table.finished_rounds), 'round')}"
            f" · {lines.standing(table)}"
        ),
    ]

"""One player's stats, history and daily result."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import ButtonStyle

from bot.domain.contests import Contest
from bot.domain.outcome import Ending, PastGame, margin
from bot.domain.standings import PROVISIONAL_GAMES, Rating, Record
from bot.engine.rules import Mode
from bot.engine.seats import Seat
from bot.tables.views import Overview
from bot.ui import charts
from bot.ui.buttons import Action, Press
from bot.ui.layout import GOLD, Attachment, Screen, button, divider, panel, picture, rows, text
from bot.ui.screens import table as lines
from bot.ui.screens.result import PLACES
from bot.ui.screens.rules import MODES
from bot.ui.words import as_text, count, minus, moment, small


def stats(
    name: str,
    here: Sequence[Record],
    ratings: Mapping[Mode, Sequence[int]],
    everywhere: Sequence[Record],
    dailies: int,
    streak: int,
) -> Screen:
    """`everywhere` and the dailies are for the player's own eyes, and otherwise empty."""
    parts = [
        text(f"### {MODES[r.mode].name}", *_rating(ratings[r.mode]), *_record(r)) for r in here
    ]
    chart = None
    if any(ratings.values()):
        mode = max(ratings, key=lambda mode: len(ratings[mode]))
        line = {"": [Rating().shown, *ratings[mode]]}
        caption = f"ranked games of {MODES[mode].name}"
        chart = Attachment("rating.png", partial(charts.line_chart, line, caption))
        parts.append(picture(chart, f"The rating after each of the {caption}"))
    if list(everywhere) != list(here):
        parts += [
            text(f"### {MODES[r.mode].name}, all servers and DMs", *_record(r)) for r in everywhere
        ]
    if not parts:
        parts = [text("No counted games yet. Practice and the daily are not counted.")]
    daily = text(
        f"**{dailies} {'daily' if dailies == 1 else 'dailies'}** finished" if dailies else None,
        f"🔥 Daily streak: **{count(streak, 'day')}**" if streak else None,
    )
    return Screen(panel(text(f"## {as_text(name)}"), *parts, daily), chart)


def history(games: Sequence[PastGame], page: int, *, more: bool) -> Screen:
    parts = []
    for game in games:
        review = button("Review", Press(Action.REVIEW, game.table_id))
        download = button("Download", Press(Action.RECORDS, game.table_id))
        parts += [divider(), text(*_game(game)), *rows([review, download] if game.rounds else [])]
    turning = [
        button("Newer", Press(Action.HISTORY, numbers=(page - 1,))) if page else None,
        button("Older", Press(Action.HISTORY, numbers=(page + 1,))) if more else None,
    ]
    empty = None if games else "Nothing yet. Finish a game with `/hearts start`, and it shows here."
    return Screen(panel(text("## Your games", empty), *parts, *rows(turning)))


def daily(table: Overview, seat: Seat, contest: Contest, streak: int) -> Screen:
    assert table.outcome
    expert_margin, opens = contest.expert_margin, moment(table.setup.embargo)
    review = button("Review", Press(Action.REVIEW, table.id), ButtonStyle.primary)
    footer = small(f"The next daily: {moment(contest.closes_at)}. The review of this one: {opens}")
    heading = f"## {lines.title(table.setup)}"
    if table.outcome.ending is not Ending.FINISHED:
        return Screen(
            panel(text(heading, "You did not finish, and there is one try a day.", footer))
        )

    score = minus(margin(table.outcome.totals, seat), "+.1f")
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
            text(small("To share:"), f"`{lines.title(table.setup)} {marks} {score} 🔥{streak}`"),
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


def _game(game: PastGame) -> list[str]:
    place = PLACES[game.place] if game.place else "Unfinished"
    return [
        f"**{place}** · {count(game.total, 'point')} · {lines.title(game.setup)}",
        small(
            f"{moment(game.at, 'f')} · {count(game.rounds, 'round')} · {lines.stakes(game.setup)}"
        ),
    ]

"""One player's stats and history."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.domain.outcome import PastGame
from bot.domain.standings import PROVISIONAL_GAMES, Rating, Record
from bot.engine.rules import Mode
from bot.ui import charts
from bot.ui.buttons import Action, Press
from bot.ui.layout import Attachment, Screen, button, divider, panel, picture, rows, text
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
    stakes = "Voided" if game.is_voided else lines.stakes(game.setup)
    return [
        f"**{place}** · {count(game.total, 'point')} · {lines.title(game.setup)}",
        small(f"{moment(game.at, 'f')} · {count(game.rounds, 'round')} · {stakes}"),
    ]

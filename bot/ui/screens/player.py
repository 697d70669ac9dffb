"""One player's stats and history."""

from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean

from bot.domain.outcome import PastGame
from bot.domain.standings import PROVISIONAL_GAMES, Rating, Record
from bot.engine.rules import Mode
from bot.ui import charts
from bot.ui.buttons import Action, Press
from bot.ui.layout import Attachment, Screen, button, divider, panel, picture, rows, text
from bot.ui.screens import table as lines
from bot.ui.screens.result import PLACES
from bot.ui.screens.rules import MODES
from bot.ui.translation import figure, plural, tr
from bot.ui.words import as_text, in_games, moment, n_moons, n_points, n_rounds, n_wins, small

_BARS = "▁▂▃▄▅▆▇█"


def stats(
    name: str,
    here: Sequence[Record],
    ratings: Mapping[Mode, Sequence[int]],
    everywhere: Sequence[Record],
    dailies: int,
    streak: int,
    given_away: Mapping[Mode, Sequence[float]],
) -> Screen:
    """All from `everywhere` on is for the player's own eyes, and otherwise empty."""
    parts = [
        text(f"### {MODES[r.mode].name}", *_rating(ratings[r.mode]), *_record(r)) for r in here
    ]
    chart = None
    if any(ratings.values()):
        mode = max(ratings, key=lambda mode: len(ratings[mode]))
        line = {"": [Rating().shown, *ratings[mode]]}
        caption = tr("The rating after each ranked game of {mode}", mode=MODES[mode].name)
        chart = Attachment("rating.png", partial(charts.line_chart, line))
        parts += [picture(chart, caption), text(small(caption))]
    if list(everywhere) != list(here):
        parts += [
            text("### " + tr("{mode}, all servers and DMs", mode=MODES[r.mode].name), *_record(r))
            for r in everywhere
        ]
    parts += [text(*_given_away(mode, games)) for mode, games in given_away.items()]
    if not parts:
        parts = [text(tr("No counted games yet. Practice and the daily are not counted."))]
    daily = text(
        plural("**{n} daily** finished", "**{n} dailies** finished", dailies) if dailies else None,
        plural("🔥 Daily streak: **{n} day**", "🔥 Daily streak: **{n} days**", streak)
        if streak
        else None,
    )
    return Screen(panel(text(f"## {as_text(name)}"), *parts, daily), chart)


def history(games: Sequence[PastGame], page: int, *, more: bool) -> Screen:
    parts = []
    for game in games:
        review = button(tr("Review"), Press(Action.REVIEW, game.table_id))
        download = button(tr("Download"), Press(Action.RECORDS, game.table_id))
        parts += [divider(), text(*_game(game)), *rows([review, download] if game.rounds else [])]
    turning = [
        button(tr("Newer"), Press(Action.HISTORY, numbers=(page - 1,))) if page else None,
        button(tr("Older"), Press(Action.HISTORY, numbers=(page + 1,))) if more else None,
    ]
    empty = (
        None if games else tr("Nothing yet. Finish a game with `/hearts start`, and it shows here.")
    )
    return Screen(panel(text(f"## {tr('Your games')}", empty), *parts, *rows(turning)))


def _rating(ratings: Sequence[int]) -> list[str]:
    if not ratings:
        return []
    if len(ratings) < PROVISIONAL_GAMES:
        return [tr("Rating **{rating}** (provisional)", rating=ratings[-1])]
    return [tr("Rating **{rating}** (best {best})", rating=ratings[-1], best=max(ratings))]


def _given_away(mode: Mode, games: Sequence[float]) -> list[str]:
    """The later half of the games, against the earlier."""
    earlier, later = games[: len(games) // 2], games[len(games) // 2 :]
    top = max(games) or 1
    bars = "".join(_BARS[round(points / top * (len(_BARS) - 1))] for points in games)
    now = plural(
        "**{decimal}** a round over {n} recent game",
        "**{decimal}** a round over {n} recent games",
        len(later),
        decimal=figure(fmean(later), ".1f"),
    )
    heading = "### " + tr("Points given away in {mode}", mode=MODES[mode].name)
    if not earlier:
        return [heading, now]
    before = tr("Before that: {decimal}", decimal=figure(fmean(earlier), ".1f"))
    return [heading, now, before, f"`{bars}`", small(tr("A bar for each game. Lower is better."))]


def _record(record: Record) -> list[str]:
    a_round = tr("No points a round")
    if record.rounds:
        a_round = tr(
            "{decimal} points a round", decimal=figure(record.points / record.rounds, ".1f")
        )
    return [
        in_games(n_wins(record.wins), record.games),
        tr("Average place {decimal}", decimal=figure(record.average_place, ".1f")),
        f"{a_round} · {n_moons(record.moons)}",
    ]


def _game(game: PastGame) -> list[str]:
    place = PLACES[game.place] if game.place else tr("Unfinished")
    stakes = tr("Voided") if game.is_voided else lines.stakes(game.setup)
    return [
        f"**{place}** · {n_points(game.total)} · {lines.title(game.setup)}",
        small(f"{moment(game.at, 'f')} · {n_rounds(game.rounds)} · {stakes}"),
    ]

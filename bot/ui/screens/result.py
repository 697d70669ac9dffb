"""How a game came out."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import ButtonStyle

from bot.domain.contests import day_of
from bot.domain.outcome import Ending, Outcome
from bot.domain.setup import Stakes
from bot.domain.standings import RatingChange
from bot.engine.seats import Seat
from bot.engine.views import PublicView
from bot.tables.views import Overview
from bot.ui import charts
from bot.ui.buttons import Action, Press
from bot.ui.layout import (
    GOLD,
    GREY,
    Attachment,
    Component,
    Screen,
    button,
    panel,
    picture,
    rows,
    text,
)
from bot.ui.screens import table as lines
from bot.ui.screens.board import posts_result
from bot.ui.screens.names import letters, name, player_name
from bot.ui.screens.score_sheet import score_grid
from bot.ui.translation import figure, later, listed, plural, tr, tr_as
from bot.ui.words import n_points, n_rounds, small

ROUNDS_SHOWN = 8

PLACES = {
    1: later("1st"),
    2: later("2nd"),
    3: later("3rd"),
    4: later("4th"),
    5: later("5th"),
    6: later("6th"),
}
_UNFINISHED = {
    Ending.STOPPED: later("The game was stopped"),
    Ending.ABANDONED: later("The game was abandoned"),
    Ending.CALLED_OFF: later("The game was called off"),
}

Changes = Mapping[int, RatingChange]


def result(table: Overview, changes: Changes) -> Screen:
    """For the channel."""
    return _result(table, changes, charted=True)


def own_result(table: Overview, changes: Changes) -> Screen:
    """What a hand turns into."""
    is_contest = table.setup.stakes is Stakes.CONTEST
    return _result(table, changes, charted=not is_contest and not posts_result(table))


def _result(table: Overview, changes: Changes, *, charted: bool) -> Screen:
    outcome, played, setup = table.outcome, table.finished_rounds, table.setup
    assert outcome
    chart = (
        Attachment("totals.png", partial(_chart, played)) if charted and len(played) > 1 else None
    )
    finished = outcome.ending is Ending.FINISHED
    counts = lines.stakes(setup) if finished else tr("It counts only for those marked last")
    if not finished and not (outcome.results and setup.stakes.are_counted):
        counts = tr("It counts for nobody")
    about = [lines.title(setup), n_rounds(len(played)), counts, *lines.ai_level(table)]
    if setup.stakes.are_counted and setup.place.guild_id:
        about.append(tr("game {number}", number=table.id))
    caption = tr("Each seat's total after each round")
    in_order = sorted(setup.rules.seats, key=outcome.places.__getitem__)
    return Screen(
        panel(
            text(
                f"## {_headline(table, outcome)}",
                small(" · ".join(about)),
                *(_standing(table, outcome, seat, changes) for seat in in_order),
                *_replaced(table, changes),
                *(lines.shot(table, played[-1]) if finished else ()),
            ),
            text(score_grid(played, len(played), ROUNDS_SHOWN)) if played else None,
            *([picture(chart, caption), text(small(caption))] if chart else []),
            *rows(_buttons(table)),
            colour=GOLD if finished else GREY,
        ),
        chart,
    )


def _buttons(table: Overview) -> list[Component | None]:
    if table.setup.stakes is Stakes.CONTEST:
        label = tr("Daily result") if day_of(table.setup.deals) else tr("Your score")
        return [button(label, Press(Action.DAILY, table.id), ButtonStyle.primary)]
    return [
        button(tr("Review"), Press(Action.REVIEW, table.id)) if table.finished_rounds else None,
        button(tr("Rematch"), Press(Action.REMATCH, table.id), ButtonStyle.primary),
    ]


def _has_forfeited(outcome: Outcome, seat: Seat) -> bool:
    return any(r.forfeited and r.player_id == outcome.seated[seat] for r in outcome.results)


def _headline(table: Overview, outcome: Outcome) -> str:
    if outcome.ending is not Ending.FINISHED:
        return str(_UNFINISHED[outcome.ending])
    first = [s for s, at in enumerate(outcome.places) if at == 1 and not _has_forfeited(outcome, s)]
    sides = len({table.setup.rules.side_of(seat) for seat in first})
    names = listed([name(table, seat) for seat in first])
    if sides > 1:
        return tr("🏆 {names} share the win", names=names)
    if first:
        return plural("🏆 {names} wins", "🏆 {names} win", len(first), names=names)
    return tr("🏆 Nobody wins")


def _standing(table: Overview, outcome: Outcome, seat: Seat, changes: Changes) -> str:
    chair, who = table.chairs[seat], lines.marked_name(table, seat)
    place = f" {PLACES[outcome.places[seat]]}" if outcome.ending is Ending.FINISHED else ""
    if _has_forfeited(outcome, seat):
        place = f" {tr('Last (forfeit)')}"
    if chair.is_guest:
        who = tr("{name} (guest)", name=who)
    return (
        f"`{letters(len(table.chairs))[seat]}`{place} {who} · {n_points(outcome.totals[seat])}"
        + _rating(changes.get(chair.player.id) if chair.player else None)
    )


def _replaced(table: Overview, changes: Changes) -> list[str]:
    return [
        f"{tr('Last (forfeit)')} **{player_name(player)}** · {tr_as('player', 'left')}"
        + _rating(changes.get(player.id))
        for chair in table.replaced
        if (player := chair.player) and chair.may_have_result
    ]


def _rating(change: RatingChange | None) -> str:
    if not change:
        return ""
    gain = figure(change.after - change.before, "+")
    return "\n" + small(tr("Rating {rating} ({change})", rating=change.after, change=gain))


def _chart(played: Sequence[PublicView]) -> bytes:
    rules = played[0].rules
    by_round = [played[0].scores, *(round_.totals for round_ in played)]
    tags = letters(rules.players)
    series = {tags[side]: [totals[side] for totals in by_round] for side in range(rules.sides)}
    return charts.line_chart(series)

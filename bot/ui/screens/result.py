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
from bot.ui.words import count, listed, minus, small

ROUNDS_SHOWN = 8

PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th", 6: "6th"}
_UNFINISHED = {
    Ending.STOPPED: "The game was stopped",
    Ending.ABANDONED: "The game was abandoned",
    Ending.CALLED_OFF: "The game was called off",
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
    counts = lines.stakes(setup) if finished else "It counts only for those marked last"
    if not finished and not (outcome.results and setup.stakes.are_counted):
        counts = "It counts for nobody"
    about = [lines.title(setup), count(len(played), "round"), counts, *lines.ai_level(table)]
    if setup.stakes.are_counted and setup.place.guild_id:
        about.append(f"game {table.id}")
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
            picture(chart, "Each seat's total after each round") if chart else None,
            *rows(_buttons(table)),
            colour=GOLD if finished else GREY,
        ),
        chart,
    )


def _buttons(table: Overview) -> list[Component | None]:
    if table.setup.stakes is Stakes.CONTEST:
        label = "Daily result" if day_of(table.setup.deals) else "Your score"
        return [button(label, Press(Action.DAILY, table.id), ButtonStyle.primary)]
    return [
        button("Review", Press(Action.REVIEW, table.id)) if table.finished_rounds else None,
        button("Rematch", Press(Action.REMATCH, table.id), ButtonStyle.primary),
    ]


def _has_forfeited(outcome: Outcome, seat: Seat) -> bool:
    return any(r.forfeited and r.player_id == outcome.seated[seat] for r in outcome.results)


def _headline(table: Overview, outcome: Outcome) -> str:
    if outcome.ending is not Ending.FINISHED:
        return _UNFINISHED[outcome.ending]
    first = [s for s, at in enumerate(outcome.places) if at == 1 and not _has_forfeited(outcome, s)]
    sides = len({table.setup.rules.side_of(seat) for seat in first})
    verb = "share the win" if sides > 1 else "win" if len(first) > 1 else "wins"
    return f"🏆 {listed([name(table, seat) for seat in first]) or 'Nobody'} {verb}"


def _standing(table: Overview, outcome: Outcome, seat: Seat, changes: Changes) -> str:
    chair = table.chairs[seat]
    place = f" {PLACES[outcome.places[seat]]}" if outcome.ending is Ending.FINISHED else ""
    if _has_forfeited(outcome, seat):
        place = " Last (forfeit)"
    return (
        f"`{letters(len(table.chairs))[seat]}`{place} {lines.marked_name(table, seat)}"
        f"{' (guest)' if chair.is_guest else ''} · {count(outcome.totals[seat], 'point')}"
        + _rating(changes.get(chair.player.id) if chair.player else None)
    )


def _replaced(table: Overview, changes: Changes) -> list[str]:
    return [
        f"Last (forfeit) **{player_name(player)}** · left{_rating(changes.get(player.id))}"
        for chair in table.replaced
        if (player := chair.player) and chair.may_have_result
    ]


def _rating(change: RatingChange | None) -> str:
    if not change:
        return ""
    return "\n" + small(f"Rating {change.after} ({minus(change.after - change.before, '+')})")


def _chart(played: Sequence[PublicView]) -> bytes:
    rules = played[0].rules
    by_round = [(0,) * rules.players, *(round_.totals for round_ in played)]
    tags = letters(rules.players)
    series = {tags[side]: [totals[side] for totals in by_round] for side in range(rules.sides)}
    return charts.line_chart(series, "round")

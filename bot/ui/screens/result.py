"""How a game came out."""

from functools import partial

from discord import ButtonStyle

from bot.engine.laws import NOBODY, SEATS, Seat
from bot.store.tables import Kind
from bot.tables.events import Ending
from bot.tables.views import Finish, Overview
from bot.ui import charts
from bot.ui.buttons import Action, Press
from bot.ui.layout import (
    GOLD,
    GREY,
    Attachment,
    Component,
    Screen,
    button,
    grid,
    panel,
    picture,
    rows,
    text,
)
from bot.ui.screens import table as lines
from bot.ui.words import count, listed, minus, small

ROUNDS_SHOWN = 8

PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
_UNFINISHED = {
    Ending.STOPPED: "The game was stopped",
    Ending.ABANDONED: "The game was abandoned",
    Ending.CALLED_OFF: "The game was called off",
}


def result(table: Overview) -> Screen:
    """For the channel."""
    return _result(table, [review_button(table), _rematch_button(table)], charted=True)


def own_result(table: Overview, seat: Seat) -> Screen:
    """What a hand turns into."""
    if table.setup.kind is Kind.DAILY:
        share = button("Daily result", Press(Action.DAILY, table.id), ButtonStyle.primary)
        return _result(table, [share], charted=False)
    rematch = None if table.setup.guild_id else _rematch_button(table)
    return _result(table, [review_button(table), rematch], charted=not table.holds_channel)


def review_button(table: Overview) -> Component | None:
    return button("Review", Press(Action.REVIEW, table.id)) if table.finished_rounds else None


def _rematch_button(table: Overview) -> Component:
    return button("Rematch", Press(Action.REMATCH, table.id), ButtonStyle.primary)


def _result(table: Overview, buttons: list[Component | None], *, charted: bool) -> Screen:
    finish, played = table.finish, table.finished_rounds
    assert finish
    chart = None
    if charted and len(played) > 1:
        totals = {lines.COMPASS[s]: [0, *(r.totals[s] for r in played)] for s in SEATS}
        chart = Attachment("totals.png", partial(charts.line_chart, totals, "round"))
    finished = finish.ending is Ending.FINISHED
    counts = lines.standing(table) if finished else "It counts only for those marked last"
    if not finished and not (finish.forfeits and table.setup.kind is Kind.GAME):
        counts = "It counts for nobody"
    return Screen(
        panel(
            text(
                f"## {_headline(table, finish)}",
                small(f"{lines.title(table)} · {count(len(played), 'round')} · {counts}"),
                *(
                    _standing(table, finish, s)
                    for s in sorted(SEATS, key=finish.places.__getitem__)
                ),
                *(lines.shot(table, played[-1]) if finished else ()),
            ),
            text(_latest_rounds(table)) if played else None,
            picture(chart, "Each seat's total after each round") if chart else None,
            *rows(buttons),
            colour=GOLD if finished else GREY,
        ),
        chart,
    )


def _headline(table: Overview, finish: Finish) -> str:
    if finish.ending is not Ending.FINISHED:
        return _UNFINISHED[finish.ending]
    winners = [lines.name(table, seat) for seat in SEATS if finish.places[seat] == 1]
    return f"🏆 {listed(winners) or 'Nobody'} {'share the win' if len(winners) > 1 else 'wins'}"


def _standing(table: Overview, finish: Finish, seat: Seat) -> str:
    place = PLACES[finish.places[seat]] if finish.ending is Ending.FINISHED else ""
    if seat in finish.forfeits:
        place = "Last (forfeit)"
    line = f"`{lines.COMPASS[seat]}` {place} {lines.full_name(table, seat)}".replace("`  ", "` ")
    line += f" · {count(finish.totals[seat], 'point')}"
    if change := finish.rating_changes.get(seat):
        line += "\n" + small(f"Rating {change.after} ({minus(change.after - change.before, '+')})")
    return line


def _latest_rounds(table: Overview) -> str:
    played = table.finished_rounds
    latest = [
        [r.number, *(f"{'*' * (r.shooter == s)}{r.points[s]}" for s in SEATS)]
        for r in played[-ROUNDS_SHOWN:]
    ]
    shots = any(r.shooter != NOBODY for r in played[-ROUNDS_SHOWN:])
    key = "\n" + small("\\* took every penalty card") if shots else ""
    return grid([["Round", *lines.COMPASS], *latest, ["Total", *played[-1].totals]]) + key

"""Each round's points, in columns that add up."""

from collections.abc import Sequence

from bot.engine.views import PublicView
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.layout import Screen, grid, notice, page_buttons, panel, rows, text
from bot.ui.screens.names import letters, name
from bot.ui.translation import tr, tr_as
from bot.ui.words import small

ROUNDS_A_PAGE = 20


def score_sheet(table: Overview, page: int | None) -> Screen:
    """By default, the page with the latest round."""
    played = table.finished_rounds
    if not played:
        return notice(tr("No round has been finished yet."))
    last_page = -(-len(played) // ROUNDS_A_PAGE)
    page = min(page or last_page, last_page)
    last = min(page * ROUNDS_A_PAGE, len(played))
    key = (
        f"`{tag}`\u00a0{name(table, seat)}" for seat, tag in enumerate(letters(len(table.chairs)))
    )
    return Screen(
        panel(
            text(
                f"## {tr('Scores')}",
                " · ".join(key),
                score_grid(played, last, (last - 1) % ROUNDS_A_PAGE + 1),
            ),
            *rows(page_buttons(page, last_page, lambda n: Press(Action.SCORES, table.id, 0, (n,)))),
        )
    )


def score_grid(played: Sequence[PublicView], last: int, most: int) -> str:
    """The rounds up to number `last`. All but the `most` latest share one line."""
    shown, rules = played[max(last - most, 0) : last], played[0].rules
    sides, tags = range(rules.sides), letters(rules.players)
    is_roomy = rules.sides <= 4  # on a phone
    heading = ["+".join(tags[seat] for seat in rules.side_of(side)) for side in sides]
    lines: list[Sequence[object]] = [
        [tr_as("column, five letters at most", "Round") if is_roomy else "#", *heading]
    ]
    if (earlier := shown[0].number - 1) > 0:
        lines.append([f"1-{earlier}" if earlier > 1 else 1, *shown[0].scores[: rules.sides]])
    for round_ in shown:
        points, shooters = round_.points, round_.shooters
        lines.append([round_.number, *(f"{'*' * (s in shooters)}{points[s]}" for s in sides)])
    lines.append(
        [
            tr_as("column, five letters at most", "Total")
            if is_roomy
            else tr_as("column, three letters at most", "Sum"),
            *shown[-1].totals[: rules.sides],
        ]
    )
    has_shot = any(round_.shooters for round_ in shown)
    return grid(lines) + ("\n" + small("\\* " + tr("took every penalty card")) if has_shot else "")

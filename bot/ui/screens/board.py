"""The table's message in the channel. It changes once a trick at most, to save requests."""

from collections.abc import Set

from discord import ButtonStyle

from bot.domain.outcome import Ending
from bot.domain.people import Speed
from bot.engine.views import PublicView
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import Component, Screen, button, divider, farewell, notice, panel, rows, text
from bot.ui.screens import table as lines
from bot.ui.screens.lobby import lobby
from bot.ui.screens.names import name
from bot.ui.translation import figure, listed, tr
from bot.ui.words import small


def board(table: Overview, faces: Faces, closed_dms: Set[int]) -> Screen:
    """`closed_dms` has players' ids."""
    setup, public = table.setup, table.round
    if table.outcome:
        if table.outcome.ending is Ending.CANCELLED:
            return farewell(tr("This {game} table is closed.", game=lines.title(setup)))
        return farewell(tr("This {game} game is over.", game=lines.title(setup)))
    if not public:
        return lobby(table)
    if not posts_result(table):
        return notice(tr("This game has given up the channel, and goes on by DM."), my_hand(table))

    # Nobody could follow a game that is this fast or this slow by its tricks.
    by_rounds = table.speed is Speed.INSTANT or setup.clock.is_slow
    about = [lines.title(setup), lines.stakes(setup), *lines.ai_level(table)]
    has_free_seat = len(table.humans) < len(table.chairs)
    return Screen(
        panel(
            text(
                small(" · ".join(about)),
                *(
                    _totals(table, public)
                    if by_rounds or not public.tricks
                    else _trick(table, public, faces)
                ),
                *lines.teams(table),
            ),
            divider(),
            text(*_notes(table, closed_dms)),
            *rows(
                [
                    my_hand(table),
                    button(tr("Take a seat"), Press(Action.TAKE_SEAT, table.id))
                    if has_free_seat
                    else None,
                ]
            ),
        )
    )


def posts_result(table: Overview) -> bool:
    setup = table.setup
    return table.holds_channel or (setup.clock.is_slow and setup.place.channel_id is not None)


def my_hand(table: Overview) -> Component:
    return button(tr("My hand"), Press(Action.MY_HAND, table.id), ButtonStyle.primary)


def _totals(table: Overview, public: PublicView) -> list[str]:
    totals = (
        f"{lines.marked_name(table, seat)} · {figure(total)}"
        for seat, total in enumerate(public.scores)
    )
    return [f"**{lines.round_heading(public)}**", *totals, *lines.previous_round(table)]


def _trick(table: Overview, public: PublicView, faces: Faces) -> list[str]:
    trick = public.tricks[-1]
    return [
        f"**{lines.round_heading(public, len(public.tricks))}**",
        *lines.seats(table, public, trick, faces),
        lines.who_took(table, trick),
        *(lines.shot(table, public) or lines.moments(table, public, trick)),
    ]


def _notes(table: Overview, closed_dms: Set[int]) -> list[str]:
    notes = [lines.paused(table)] if table.is_paused else []
    notes += lines.wishes(table)
    if not table.setup.place.has_bot:
        return [*notes, small(tr("Press My hand for your cards. Only you will see them."))]
    shut = [name(table, c.seat) for c in table.humans if c.player and c.player.id in closed_dms]
    if shut:
        notes.append(
            tr(
                "📪 I cannot DM {names}. Press **My hand** to play here, in private.",
                names=listed(shut),
            )
        )
    return notes or [small(tr("Hands are in your DMs. My hand shows yours here, in private."))]

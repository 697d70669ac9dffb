"""The table's message in the channel. It changes once a trick, to save requests."""

from collections.abc import Set

from discord import ButtonStyle

from bot.engine.laws import Seat
from bot.tables.events import Ending
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import Component, Screen, button, divider, notice, panel, rows, text
from bot.ui.screens import rules
from bot.ui.screens import table as lines
from bot.ui.words import listed, moment, small


def board(table: Overview, faces: Faces, closed_dms: Set[Seat]) -> Screen:
    if table.finish:
        cancelled = table.finish.ending is Ending.CANCELLED
        ended = "table is closed. `/hearts start` opens another." if cancelled else "game is over."
        return notice(f"This {lines.title(table)} {ended}")
    if not table.round:
        return _lobby(table)
    if not table.holds_channel:
        return notice("This game has given up the channel, and goes on by DM.", my_hand(table))

    public = table.round
    latest = lines.previous_round(table)
    if public.tricks:
        latest = lines.last_trick(table, public, faces)
        latest += lines.shot(table, public) or lines.moments(table, public, public.tricks)
    stage = "passing" if public.is_passing else f"{len(public.tricks)} of 13 tricks played"
    return Screen(
        panel(
            text(
                f"### {lines.round_heading(public)}",
                small(f"{lines.title(table)} · {lines.standing(table)} · {stage}"),
                *lines.scores(table, public),
            ),
            divider(),
            text(*latest, *_notes(table, closed_dms)),
            *rows([my_hand(table)]),
        )
    )


def nudge(table: Overview, seat: Seat) -> Screen:
    player = table.chairs[seat].player
    assert player
    until = f" The AI moves for you {moment(table.deadlines[seat])}." if table.deadlines else ""
    words = text(f"<@{player.discord_id}>, it is your turn.{until}")
    return Screen(panel(words, *rows([my_hand(table)])), ping=player.discord_id)


def my_hand(table: Overview) -> Component:
    return button("My hand", Press(Action.MY_HAND, table.id), ButtonStyle.primary)


def _lobby(table: Overview) -> Screen:
    setup = table.setup
    seated = [f"**{lines.player_name(player)}**" for player in table.lobby]
    empty = [f"*Free seat* (or 🤖 {setup.level})"] * (4 - len(seated))
    differences = rules.house_rules(setup.rules)
    return Screen(
        panel(
            text(
                f"## ♥️ {lines.title(table)}",
                small(f"{lines.standing(table)} · {rules.length(setup.rules)}"),
                *(f"{number}. {who}" for number, who in enumerate(seated + empty, 1)),
            ),
            text("**House rules**", *differences) if differences else None,
            divider(),
            text(small("Start fills the free seats with AI. Your cards arrive by DM.")),
            *rows(
                [
                    button("Join", Press(Action.JOIN, table.id), ButtonStyle.primary),
                    button("Leave", Press(Action.LEAVE_LOBBY, table.id)),
                    button("Start", Press(Action.START, table.id), ButtonStyle.success),
                    button("Cancel", Press(Action.CANCEL, table.id)),
                ]
            ),
        )
    )


def _notes(table: Overview, closed_dms: Set[Seat]) -> list[str]:
    notes = []
    if table.paused:
        notes.append("⏸️ **Paused:** everyone is away. Press **I'm back** in your hand to go on.")
    if stopping := [lines.name(table, s) for s, c in enumerate(table.chairs) if c.wants_to_stop]:
        notes.append(f"✋ {listed(stopping)} asked to stop. `/hearts stop` agrees.")
    if closed_dms:
        who = listed([lines.name(table, seat) for seat in sorted(closed_dms)])
        notes.append(f"📪 I cannot DM {who}. Press **My hand** to play here, in private.")
    return notes or [small("Hands are in your DMs. My hand shows yours here, in private.")]

"""A table before the deal."""

from discord import ButtonStyle

from bot.domain.setup import Setup, Stakes
from bot.tables.chairs import Entrant
from bot.tables.lobby import TEAM_SIZE
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.layout import Component, Screen, button, divider, panel, rows, text
from bot.ui.screens import rules
from bot.ui.screens import table as lines
from bot.ui.screens.choices import called
from bot.ui.screens.names import player_name
from bot.ui.translation import sentences, tr
from bot.ui.words import duration, small


def lobby(table: Overview) -> Screen:
    setup = table.setup
    clock = tr("{duration} a move", duration=duration(setup.clock.turn_seconds))
    has_newcomer = any(entrant.player.is_new for entrant in table.lobby)
    differences = rules.house_rules(setup.rules, but=("players", "teams", "target", "rounds"))
    delivery = (
        tr("Your cards arrive by DM.")
        if setup.place.has_bot
        else tr("My hand then shows your cards.")
    )

    def control(
        label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary
    ) -> Component:
        return button(label, Press(action, table.id), style)

    return Screen(
        panel(
            text(
                f"## ♥️ {lines.title(setup)}",
                small(f"{lines.stakes(setup)} · {rules.length(setup.rules)} · {clock}"),
                *_seats(table),
            ),
            text(rules.the_aim(setup.rules)) if has_newcomer else None,
            text(f"**{tr('House rules')}**", *differences) if differences else None,
            divider(),
            text(
                _why_unranked(setup),
                small(sentences(tr("Start fills the free seats with AI."), delivery)),
            ),
            *rows(
                [
                    control(tr("Join"), Action.JOIN, ButtonStyle.primary),
                    control(tr("Leave"), Action.LEAVE_LOBBY),
                    control(tr("Start"), Action.START, ButtonStyle.success),
                ]
            ),
            *rows(
                [
                    control(tr("Switch team"), Action.SWITCH_TEAM) if setup.rules.teams else None,
                    control(tr("Options"), Action.OPTIONS),
                    control(tr("Cancel"), Action.CANCEL),
                    button(tr("Learn"), Press(Action.LEARN)) if has_newcomer else None,
                ],
                width=2,
            ),
        )
    )


def _seats(table: Overview) -> list[str]:
    def filled(entrants: list[Entrant], seats: int) -> list[str]:
        taken = [f"**{player_name(entrant.player)}**" for entrant in entrants]
        free = tr("*Free seat* (or 🤖 {level})", level=called(table.setup.level))
        return taken + [free] * (seats - len(taken))

    if not table.setup.rules.teams:
        seats = filled(list(table.lobby), table.setup.rules.players)
        return [f"{number}. {who}" for number, who in enumerate(seats, 1)]
    first, second = (filled([e for e in table.lobby if e.team == n], TEAM_SIZE) for n in range(2))
    return [*first, small(tr("against")), *second]


def _why_unranked(setup: Setup) -> str | None:
    if setup.stakes is not Stakes.UNRANKED:
        return None
    if not setup.place.has_bot:
        return small(tr("Games are ranked only in a server that has added me."))
    if setup.rules.teams:
        return small(tr("Games in teams are never ranked."))
    return small(tr("A ranked game has this server's rules, and a clock no shorter than its."))

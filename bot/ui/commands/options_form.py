"""The form behind the lobby's Options."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord
from discord import ui

from bot.domain.setup import ServerDefaults, Setup
from bot.engine.rules import Mode, Rules
from bot.levels import Level
from bot.ui.buttons import Action, Press
from bot.ui.commands.options import USUAL_CLOCKS, with_house_rules
from bot.ui.screens.choices import called
from bot.ui.screens.refusals import Declined
from bot.ui.screens.rules import MODES, length
from bot.ui.translation import later, plural, tr
from bot.ui.words import duration, n_players, n_rounds

_TEAMS, _AS_IT_IS, _USUAL = "2 v 2", "as it is", "usual"
_LABELS = {
    "Mode": later("Mode"),
    "Table": later("Table"),
    "AI level": later("AI level"),
    "Length": later("Length"),
    "Clock": later("Clock"),
}
"""By each field's custom id."""


def form(table_id: int, setup: Setup, defaults: ServerDefaults) -> ui.Modal:
    custom_id = Press(Action.SET_OPTIONS, table_id).custom_id
    modal = ui.Modal(title=tr("Table options"), custom_id=custom_id)
    for field, choices, chosen in _fields(setup, defaults):
        listed = [
            discord.SelectOption(label=label, value=value, default=value == chosen)
            for value, label in choices.items()
        ]
        select: ui.Select[ui.Modal] = ui.Select(custom_id=field, options=listed)
        modal.add_item(ui.Label(text=str(_LABELS[field]), component=select))
    modal.stop()  # so discord.py does not keep it: like a button, it is routed by its custom id
    return modal


def read(
    submitted: discord.Interaction[Any], old: Setup, defaults: ServerDefaults
) -> tuple[Rules, Level, float]:
    """The rules, the AI's level and the clock."""
    data: Any = submitted.data
    inputs = (label.get("component", {}) for label in data.get("components", ()))
    given = {one.get("custom_id"): next(iter(one.get("values", ())), None) for one in inputs}
    chosen = []
    for field, choices, _ in _fields(old, defaults):
        if (value := str(given.get(field))) not in choices:
            raise Declined(
                tr(
                    "**{field}** must be one of: {choices}.",
                    field=_LABELS[field],
                    choices=", ".join(choices.values()),
                )
            )
        chosen.append(value)
    mode, table, level, game_length, clock = chosen

    # Another mode brings the server's house rules for it.
    usual = defaults.rules[Mode(mode)]
    rules = old.rules if old.rules.mode == mode else usual
    changes: dict[str, Any] = {
        "teams": table == _TEAMS,
        "players": 4 if table == _TEAMS else int(table),
    }
    if game_length in _lengths():
        end, number = game_length.split()
        changes[end] = int(number)
    else:
        ends_like = usual if game_length == _USUAL else old.rules
        changes |= {"target": ends_like.target, "rounds": ends_like.rounds}
    is_same_clock = int(clock) == round(old.clock.turn_seconds)
    seconds = old.clock.turn_seconds if is_same_clock else int(clock)
    return with_house_rules(rules, changes), Level(level), seconds


def _fields(setup: Setup, defaults: ServerDefaults) -> Iterator[tuple[str, Mapping[str, str], str]]:
    """Each with its choices, and the one in force."""
    rules, clock = setup.rules, round(setup.clock.turn_seconds)
    has_own_length = length(rules) != length(defaults.rules[rules.mode])
    words = length(rules)
    own_length = {_AS_IT_IS: words[0].upper() + words[1:]} if has_own_length else {}
    yield "Mode", {mode: str(words.name) for mode, words in MODES.items()}, rules.mode
    yield "Table", _tables(), _TEAMS if rules.teams else str(rules.players)
    yield "AI level", {level: str(called(level)) for level in Level}, setup.level
    lengths = {**own_length, _USUAL: tr("As usual for the mode"), **_lengths()}
    yield "Length", lengths, _AS_IT_IS if own_length else _USUAL
    yield "Clock", {str(s): duration(s) for s in sorted({*USUAL_CLOCKS, clock})}, str(clock)


def _tables() -> dict[str, str]:
    three, four, *more = ((str(seats), n_players(seats)) for seats in range(3, 7))
    return dict([three, four, (_TEAMS, tr("2 v 2")), *more])


def _lengths() -> dict[str, str]:
    return {
        **{f"target {n}": plural("To {n} point", "To {n} points", n) for n in (50, 100, 200)},
        **{f"rounds {n}": n_rounds(n) for n in (1, 4, 8)},
    }

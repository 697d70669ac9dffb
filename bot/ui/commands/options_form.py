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
from bot.ui.screens.refusals import Declined
from bot.ui.screens.rules import MODES, length
from bot.ui.words import count, duration

_TEAMS, _AS_IT_IS, _USUAL = "2 v 2", "as it is", "usual"
_TABLES = {"3": "3 players", "4": "4 players", _TEAMS: _TEAMS, "5": "5 players", "6": "6 players"}
_LENGTHS = {
    **{f"target {total}": f"To {total} points" for total in (50, 100, 200)},
    **{f"rounds {rounds}": count(rounds, "round") for rounds in (1, 4, 8)},
}


def form(table_id: int, setup: Setup, defaults: ServerDefaults) -> ui.Modal:
    modal = ui.Modal(title="Table options", custom_id=Press(Action.SET_OPTIONS, table_id).custom_id)
    for field, choices, chosen in _fields(setup, defaults):
        listed = [
            discord.SelectOption(label=label, value=value, default=value == chosen)
            for value, label in choices.items()
        ]
        modal.add_item(ui.Label(text=field, component=ui.Select(custom_id=field, options=listed)))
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
            raise Declined(f"**{field}** must be one of: {', '.join(choices.values())}.")
        chosen.append(value)
    mode, table, level, game_length, clock = chosen

    # Another mode brings the server's house rules for it.
    usual = defaults.rules[Mode(mode)]
    rules = old.rules if old.rules.mode == mode else usual
    changes: dict[str, Any] = {
        "teams": table == _TEAMS,
        "players": 4 if table == _TEAMS else int(table),
    }
    if game_length in _LENGTHS:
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
    own_length = {_AS_IT_IS: length(rules).capitalize()} if has_own_length else {}
    yield "Mode", {mode: words.name for mode, words in MODES.items()}, rules.mode
    yield "Table", _TABLES, _TEAMS if rules.teams else str(rules.players)
    yield "AI level", {level: level for level in Level}, setup.level
    lengths = {**own_length, _USUAL: "As usual for the mode", **_LENGTHS}
    yield "Length", lengths, _AS_IT_IS if own_length else _USUAL
    yield "Clock", {str(s): duration(s) for s in sorted({*USUAL_CLOCKS, clock})}, str(clock)

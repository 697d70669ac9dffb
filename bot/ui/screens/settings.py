"""A server's defaults, and a person's preferences."""

from bot.domain.people import Preferences, Speed
from bot.domain.setup import ServerDefaults
from bot.engine.rules import Mode
from bot.ui.layout import Screen, panel, text
from bot.ui.screens.rules import MODES, house_rules
from bot.ui.words import duration, small


def settings(defaults: ServerDefaults, turn_seconds: float, *, changed: bool) -> Screen:
    by_mode = [
        text(f"### {MODES[mode].name}", *(house_rules(defaults.rules[mode]) or ["Standard rules"]))
        for mode in Mode
    ]
    return Screen(
        panel(
            text(
                "## Settings saved" if changed else "## This server's settings",
                f"Mode: **{defaults.mode}**",
                f"AI: **{defaults.level}**",
                f"Turn clock: **{duration(turn_seconds)}**",
            ),
            *by_mode,
            text(
                small(
                    "Only games with these rules are ranked. Give `/hearts settings` options to"
                    " change them; house rules go to the mode that you name, or else the default."
                )
            ),
        )
    )


def preferences(chosen: Preferences, *, changed: bool) -> Screen:
    plays_itself = (
        chosen.speed is not Speed.NORMAL if chosen.only_card is None else chosen.only_card
    )
    where = "alone, and at slow tables" if chosen.only_card else "when you play alone"
    only_card = f"plays itself {where}" if plays_itself else "waits for you"
    return Screen(
        panel(
            text(
                "## Preferences saved" if changed else "## Your preferences",
                f"Speed: **{chosen.speed}**",
                f"An only legal card: **{only_card}**",
                small("A table of several goes at its slowest player's speed."),
            )
        )
    )

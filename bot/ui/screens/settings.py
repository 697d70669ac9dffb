"""A server's defaults."""

from bot.engine.rules import Mode
from bot.store.servers import ServerDefaults
from bot.ui.layout import Screen, panel, text
from bot.ui.screens.rules import MODE_NAMES, house_rules
from bot.ui.words import count, small


def settings(defaults: ServerDefaults, turn_seconds: float, *, changed: bool) -> Screen:
    by_mode = [
        text(f"### {MODE_NAMES[mode]}", *(house_rules(defaults.rules[mode]) or ["Standard rules"]))
        for mode in Mode
    ]
    return Screen(
        panel(
            text(
                "## Settings saved" if changed else "## This server's settings",
                f"Mode: **{defaults.mode}**",
                f"AI: **{defaults.level}**",
                f"Turn clock: **{count(round(turn_seconds), 'second')}**",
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

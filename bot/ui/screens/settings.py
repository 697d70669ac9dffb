"""A server's defaults, and a person's preferences."""

from bot.domain.people import Preferences, Speed
from bot.domain.setup import ServerDefaults
from bot.engine.rules import Mode
from bot.ui.languages import nearest, own_name
from bot.ui.layout import Screen, panel, text
from bot.ui.screens.choices import called
from bot.ui.screens.rules import MODES, house_rules
from bot.ui.translation import tr
from bot.ui.words import duration, small


def settings(defaults: ServerDefaults, turn_seconds: float, *, changed: bool) -> Screen:
    footer = tr(
        "Only games with these rules are ranked. Give `/hearts settings` options to change them;"
        " house rules go to the mode that you name, or else the default."
    )
    by_mode = [
        text(
            f"### {MODES[mode].name}",
            *(house_rules(defaults.rules[mode]) or [tr("Standard rules")]),
        )
        for mode in Mode
    ]
    return Screen(
        panel(
            text(
                "## " + (tr("Settings saved") if changed else tr("This server's settings")),
                tr("Mode: **{mode}**", mode=called(defaults.mode)),
                tr("AI: **{level}**", level=called(defaults.level)),
                tr("Turn clock: **{duration}**", duration=duration(turn_seconds)),
                _language(defaults.language) or tr("Language: **that of whoever opens a table**"),
            ),
            *by_mode,
            text(small(footer)),
        )
    )


def preferences(chosen: Preferences, *, changed: bool) -> Screen:
    plays_itself = (
        chosen.speed is not Speed.NORMAL if chosen.only_card is None else chosen.only_card
    )
    if chosen.only_card:
        only_card = tr("An only legal card: **plays itself alone, and at slow tables**")
    elif plays_itself:
        only_card = tr("An only legal card: **plays itself when you play alone**")
    else:
        only_card = tr("An only legal card: **waits for you**")
    return Screen(
        panel(
            text(
                "## " + (tr("Preferences saved") if changed else tr("Your preferences")),
                tr("Speed: **{speed}**", speed=called(chosen.speed)),
                only_card,
                _language(chosen.language) or tr("Language: **that of your Discord**"),
                small(tr("A table of several goes at its slowest player's speed.")),
            )
        )
    )


def _language(code: str | None) -> str | None:
    return code and tr("Language: **{language}**", language=own_name(nearest(code)))

"""`/hearts settings` for a server, and `/hearts preferences` for a person."""

from typing import Any

from discord import app_commands

from bot.domain.people import Preferences
from bot.domain.setup import ServerDefaults
from bot.ui.command_words import localized
from bot.ui.commands import options
from bot.ui.handling import handled
from bot.ui.request import Request
from bot.ui.router import hearts
from bot.ui.screens import settings as screens
from bot.ui.screens.refusals import Declined
from bot.ui.translation import speaking, tr


@hearts.command(description=localized("See or change this server's defaults (needs Manage Server)"))
@app_commands.describe(
    mode=localized("The default mode; beside house rules, the mode they are for"),
    ai=options.AI,
    clock=options.CLOCK,
    language=localized("The language of public messages"),
    reset=localized("Go back to the standard settings first"),
)
@app_commands.choices(language=options.LANGUAGES)
@app_commands.autocomplete(clock=options.suggest_clocks)
@handled
@options.house_rule_options(but={"teams"})  # a default is ranked, which teams never are
async def settings(
    request: Request,
    /,
    mode: options.ModeChoice | None = None,
    ai: options.LevelChoice | None = None,
    clock: options.Clock | None = None,
    language: str | None = None,
    reset: bool = False,
    **house_rules: Any,
) -> None:
    servers, guild_id = request.services.servers, request.interaction.guild_id
    if not guild_id:
        raise Declined(tr("Only a server has settings. `/hearts start` takes the same options."))
    if not request.interaction.permissions.manage_guild:
        raise Declined(
            tr("That needs the **Manage Server** permission. `/hearts rules` shows the rules.")
        )
    if clock is not None:
        options.check_clock(clock)

    before = await servers.defaults(guild_id)
    base = ServerDefaults() if reset else before
    names_a_rule = any(value is not None for value in house_rules.values())
    rules = options.with_house_rules(base.rules[mode or base.mode], house_rules)
    after = ServerDefaults(
        mode=base.mode if names_a_rule else rules.mode,
        level=ai or base.level,
        turn_seconds=clock or base.turn_seconds,
        rules={**base.rules, rules.mode: rules},
        language=options.chosen_language(language, base.language),
    )
    if after != before:
        await servers.save(guild_id, after)
    turn_seconds = after.turn_seconds or request.services.turn_seconds
    await request.tell(screens.settings(after, turn_seconds, changed=after != before))


@hearts.command(description=localized("See or change your language, and how fast your games go"))
@app_commands.describe(
    speed=localized("instant: no waiting at all when you play alone"),
    only_card=localized("Play an only legal card without a press: alone, or at a slow table"),
    language=localized("The language of the messages that only you see"),
)
@app_commands.choices(language=options.LANGUAGES)
@handled
async def preferences(
    request: Request,
    speed: options.SpeedChoice | None = None,
    only_card: bool | None = None,
    language: str | None = None,
) -> None:
    people = request.services.people
    before = await people.preferences(request.user_id)
    after = Preferences(
        speed or before.speed,
        before.only_card if only_card is None else only_card,
        options.chosen_language(language, before.language),
    )
    if after != before:
        await people.save_preferences(request.user_id, after)
    with speaking(after.language or request.locale):
        await request.tell(screens.preferences(after, changed=after != before))

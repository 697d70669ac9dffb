"""`/hearts settings`."""

from typing import Any

from discord import app_commands

from bot.engine.rules import Mode
from bot.errors import Refusal
from bot.levels import Level
from bot.store.servers import ServerDefaults
from bot.ui.commands import options
from bot.ui.request import Request, handled
from bot.ui.screens import settings as screens

SHORTEST_CLOCK, LONGEST_CLOCK = 15, 3600


@app_commands.command(description="See or change this server's defaults (needs Manage Server)")
@app_commands.describe(
    mode="The default mode; beside house rules, the mode they are for",
    ai=options.AI,
    clock=f"Seconds for a move when several people play ({SHORTEST_CLOCK} to {LONGEST_CLOCK})",
    reset="Go back to the standard settings first",
)
@handled
@options.house_rule_options
async def settings(
    request: Request,
    /,
    mode: Mode | None = None,
    ai: Level | None = None,
    clock: app_commands.Range[int, SHORTEST_CLOCK, LONGEST_CLOCK] | None = None,
    reset: bool = False,
    **house_rules: Any,
) -> None:
    servers, guild_id = request.services.store.servers, request.server_id()
    if not request.interaction.permissions.manage_guild:
        raise Refusal(
            "That needs the **Manage Server** permission. `/hearts rules` shows the rules."
        )
    if clock is not None and not SHORTEST_CLOCK <= clock <= LONGEST_CLOCK:
        raise options.out_of_range(f"clock must be from {SHORTEST_CLOCK} to {LONGEST_CLOCK}")

    before = await servers.defaults(guild_id)
    base = ServerDefaults() if reset else before
    names_a_rule = any(value is not None for value in house_rules.values())
    rules = options.with_house_rules(base.rules[mode or base.mode], house_rules)
    after = ServerDefaults(
        mode=base.mode if names_a_rule else rules.mode,
        level=ai or base.level,
        turn_seconds=clock or base.turn_seconds,
        rules={**base.rules, rules.mode: rules},
    )
    if after != before:
        await servers.save(guild_id, after)
    turn_seconds = after.turn_seconds or request.services.turn_seconds
    await request.tell(screens.settings(after, turn_seconds, changed=after != before))

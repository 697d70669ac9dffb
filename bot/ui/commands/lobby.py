"""Opening a table, and the lobby's buttons."""

from typing import Any

import discord
from discord import app_commands

from bot.engine.rules import Mode, Rules
from bot.errors import Refusal
from bot.levels import Level
from bot.store.tables import Kind, Setup
from bot.tables.hall import ChannelHeld
from bot.tables.table import Table
from bot.ui.buttons import Action, Press, UnknownButton
from bot.ui.commands import options
from bot.ui.request import Request, handled
from bot.ui.words import listed

NEEDED_PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}


@app_commands.command(description="Open a table of Hearts here")
@app_commands.describe(
    mode="classic, or plus: each heart costs its rank",
    ai=options.AI,
    practice="With hints and undo; not counted",
)
@handled
@options.house_rule_options
async def start(
    request: Request,
    /,
    mode: Mode | None = None,
    ai: Level | None = None,
    practice: bool = False,
    **house_rules: Any,
) -> None:
    defaults = await request.services.store.servers.defaults(request.guild_id)
    server_rules = defaults.rules[mode or defaults.mode]
    rules = options.with_house_rules(server_rules, house_rules)
    await _open(request, rules, ai or defaults.level, Kind.PRACTICE if practice else Kind.GAME)


@app_commands.command(description="Bring this channel's board back to the bottom")
@handled
async def status(request: Request) -> None:
    request.server_id()
    table = await request.services.hall.in_channel(request.channel_id or 0)
    if not table:
        raise Refusal("There is no table in this channel. `/hearts start` opens one.")
    await request.services.courier.messages(table).board.answer_with_message(request)


async def rematch(request: Request, press: Press) -> None:
    setup = (await request.services.hall.table(press.table_id)).state.setup
    if setup.kind is Kind.DAILY:
        raise UnknownButton
    await _open(request, setup.rules, setup.level, setup.kind)


async def lobby_press(request: Request, press: Press) -> None:
    services, discord_id = request.services, request.user.discord_id
    table = await services.hall.table(press.table_id)
    if request.channel_id != table.state.setup.channel_id:
        raise UnknownButton
    if table.state.in_lobby:
        await services.courier.messages(table).board.recognise(request.pressed)
    match press.action:
        case Action.JOIN:
            await services.hall.join(table, request.user)
        case Action.LEAVE_LOBBY:
            await table.leave_lobby(discord_id)
        case Action.START:
            await table.start(discord_id)
        case _:
            await table.cancel(discord_id, moderator=is_moderator(request, table))
    await services.courier.messages(table).board.answer_press(request, request.pressed)


def is_moderator(request: Request, table: Table) -> bool:
    at_the_table = request.channel_id == table.state.setup.channel_id
    return at_the_table and request.interaction.permissions.manage_messages


async def _open(request: Request, rules: Rules, level: Level, kind: Kind) -> None:
    services, in_server = request.services, request.guild_id is not None
    if in_server:
        _check_permissions(request.interaction)
    defaults = await services.store.servers.defaults(request.guild_id)
    setup = Setup(
        rules,
        level,
        kind,
        guild_id=request.guild_id,
        channel_id=request.channel_id if in_server else None,
        turn_seconds=defaults.turn_seconds or services.turn_seconds,
        ranked=in_server and kind is Kind.GAME and rules == defaults.rules[rules.mode],
    )
    try:
        table = await services.hall.open(setup, request.user)
    except ChannelHeld as held:
        raise Refusal(_pointer_to(request, held.holder)) from None
    messages = services.courier.messages(table)
    outlet = messages.board if in_server else messages.dm_hand(table.state.humans[0])
    await outlet.answer_with_message(request)


def _check_permissions(interaction: discord.Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    irrelevant = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        f"**{label}**"
        for name, label in NEEDED_PERMISSIONS.items()
        if name != irrelevant and not getattr(interaction.app_permissions, name)
    ]
    if missing:
        raise Refusal(
            f"I need the {listed(missing)} permission here."
            " Ask a moderator for it, or start the game in another channel."
        )


def _pointer_to(request: Request, holder: Table) -> str:
    board_id = request.services.courier.messages(holder).board.message_id
    link = f"https://discord.com/channels/{request.guild_id}/{request.channel_id}/{board_id}"
    join = " Press **Join** there." if holder.state.in_lobby else ""
    return (
        f"This channel already has {f'[a table]({link})' if board_id else 'a table'}, which"
        f" `/hearts status` shows.{join} For a second game, use `/hearts start` in a thread."
    )

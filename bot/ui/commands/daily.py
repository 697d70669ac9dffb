"""`/hearts daily`."""

from discord import app_commands

from bot.tables.dealing import DAILY_SEAT
from bot.ui.buttons import Action, Press, UnknownButton
from bot.ui.commands.play import show_hand
from bot.ui.request import Request, handled
from bot.ui.screens import player


@app_commands.command(description="Today's four deals: the same for everyone, and one try")
@handled
async def daily(request: Request) -> None:
    table = await request.services.dailies.enter(request.user, request.guild_id)
    if table.state.ending:
        await daily_result(request, Press(Action.DAILY, table.id))
    else:
        await show_hand(request, Press(Action.MY_HAND, table.id))


async def daily_result(request: Request, press: Press) -> None:
    table, discord_id = await request.services.hall.table(press.table_id), request.user.discord_id
    day, dailies = table.state.setup.day, request.services.store.dailies
    if not day or not table.state.ending or table.state.seat_of(discord_id) is None:
        raise UnknownButton
    expert_margin = (await dailies.of(day)).expert_margin
    streak = await dailies.streak(day, discord_id)
    await request.tell(player.daily(table.overview(), DAILY_SEAT, expert_margin, streak))

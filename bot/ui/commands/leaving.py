"""Leaving a table, stopping a game, and being forgotten."""

from discord import ButtonStyle, app_commands

from bot.store.tables import Kind
from bot.tables.table import Table
from bot.ui.buttons import Action, Press
from bot.ui.commands.choosing import at_their_table
from bot.ui.commands.lobby import is_moderator
from bot.ui.layout import button, notice
from bot.ui.request import Request, handled
from bot.ui.screens import table as lines
from bot.ui.words import listed


@app_commands.command(description="Give your seat to the AI for good")
@handled
async def leave(request: Request) -> None:
    await at_their_table(request, Action.ASK_TO_LEAVE, ask_to_leave)


@app_commands.command(
    description="End the game if all its players agree. Alone at the table, you take last place"
)
@handled
async def stop(request: Request) -> None:
    table = await request.services.hall.in_channel(request.channel_id or 0)
    if table and is_moderator(request, table):
        await stop_table(request, Press(Action.STOP, table.id))
    else:
        await at_their_table(request, Action.STOP, stop_table)


@app_commands.command(name="forget-me", description="Erase everything that ties you to a game")
@handled
async def forget_me(request: Request) -> None:
    await request.tell(
        notice(
            "**Erase your Discord id and name from every game, in every server?**\n"
            "You lose your ratings, stats, history and streak for good, and you leave any game that"
            " you are in. Results already posted in channels stay there.",
            button("Forget me", Press(Action.FORGET), ButtonStyle.danger),
            button("Keep my data", Press(Action.DISMISS)),
        )
    )


async def ask_to_leave(request: Request, press: Press) -> None:
    table = await request.services.hall.table(press.table_id)
    if table.state.in_lobby:
        await table.leave_lobby(request.user.discord_id)
        await request.tell("You have left the table.")
        return
    table.seat_of(request.user.discord_id)
    await request.tell(
        notice(
            f"**Leave this game for good?**\n{_cost_of_leaving(table)}",
            button("Leave game", Press(Action.LEAVE, table.id), ButtonStyle.danger),
            button("Keep playing", Press(Action.DISMISS)),
        )
    )


async def confirm_leave(request: Request, press: Press) -> None:
    table = await request.services.hall.table(press.table_id)
    await table.leave(request.user.discord_id)
    await request.update_private(notice("You have left the game."))


async def stop_table(request: Request, press: Press) -> None:
    table = await request.services.hall.table(press.table_id)
    act = table.cancel if table.state.in_lobby else table.stop
    await act(request.user.discord_id, moderator=is_moderator(request, table))
    if table.state.ending:
        await request.tell("The game is stopped." if table.state.chairs else "The table is closed.")
        return
    overview, chairs = table.overview(), table.state.chairs
    others = [lines.name(overview, s) for s in table.state.humans if not chairs[s].wants_to_stop]
    await request.tell(
        f"You have asked to stop. The game goes on unless {listed(others)} will agree this round."
    )


async def confirm_forget(request: Request, press: Press) -> None:
    await request.services.hall.forget(request.user.discord_id)
    await request.update_private(notice("Done. Nothing that I have stored leads back to you."))


async def dismiss(request: Request, press: Press) -> None:
    await request.update_private(notice("Nothing has changed."))


def _cost_of_leaving(table: Table) -> str:
    state = table.state
    if state.setup.kind is Kind.DAILY:
        return "You get no score today, and no second try."
    then = "The AI takes your seat." if len(state.humans) > 1 else "The game ends."
    if state.setup.kind is Kind.PRACTICE:
        return f"{then} It is practice, so it costs you nothing."
    return f"{then} You take last place{', which lowers your rating' if state.is_ranked else ''}."

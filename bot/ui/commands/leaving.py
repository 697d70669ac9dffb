"""Pausing or stopping a game, leaving a table, and being forgotten."""

from discord import ButtonStyle

from bot.domain.setup import Stakes
from bot.tables import refusals
from bot.tables.chairs import Chair, Presence
from bot.tables.table import Table
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.command_words import localized
from bot.ui.commands.choosing import at_their_table, describe
from bot.ui.commands.lobby import cancel_lobby, is_moderator
from bot.ui.commands.play import answering_with_hand
from bot.ui.handling import handled
from bot.ui.layout import button, notice
from bot.ui.request import Request
from bot.ui.router import hearts, on_press, on_table_press
from bot.ui.screens.names import name
from bot.ui.translation import listed, plural, sentences, tr


@hearts.command(description=localized("Pause the game, once everyone playing has asked"))
@handled
async def pause(request: Request) -> None:
    await at_their_table(request, ask_to_pause, Action.PAUSE)


@on_table_press(Action.PAUSE)
async def ask_to_pause(request: Request, table: Table) -> None:
    await table.ask_to_pause(request.user_id)
    overview = table.overview()
    if overview.is_paused:
        await request.tell(tr("The game is paused. Press **I'm back** in your hand to go on."))
    elif table.chair_of(request.user_id).presence is Presence.AWAY:
        await request.tell(tr("The AI is playing for you. Press **I'm back** in your hand first."))
    else:
        others = [c for c in overview.chairs if c.has_vote and not c.wants_to_pause]
        await request.tell(
            plural(
                "You have asked for a pause. It begins if {names} agrees in this round.",
                "You have asked for a pause. It begins if {names} agree in this round.",
                len(others),
                names=_names(overview, others),
            )
        )


@hearts.command(description=localized("Give your seat to the AI for good"))
@handled
async def leave(request: Request) -> None:
    await at_their_table(request, ask_to_leave, Action.ASK_TO_LEAVE)


@on_table_press(Action.ASK_TO_LEAVE)
async def ask_to_leave(request: Request, table: Table) -> None:
    if table.overview().in_lobby:
        await table.leave_lobby(request.user_id)
        await request.tell(tr("You have left the table."))
        return
    chair = table.chair_of(request.user_id)
    others_go_on = any(c.is_member and c is not chair for c in table.overview().chairs)
    then = tr("The AI takes your seat.") if others_go_on else tr("The game ends.")
    await request.tell(
        notice(
            tr("**Leave {game}, for good?**", game=describe(table))
            + f"\n{sentences(then, _cost(table, chair))}",
            button(tr("Leave game"), Press(Action.LEAVE, table.id), ButtonStyle.danger),
            button(tr("Keep playing"), Press(Action.DISMISS)),
        )
    )


@on_table_press(Action.LEAVE)
async def confirm_leave(request: Request, table: Table) -> None:
    await table.leave(request.user_id)
    await request.update_private(notice(tr("You have left the game.")))


@hearts.command(description=localized("End the game, if everyone playing agrees"))
@handled
async def stop(request: Request) -> None:
    table = await request.services.hall.in_channel(request.channel_id)
    if table and is_moderator(request, table):
        await ask_to_stop(request, table)
    else:
        await at_their_table(request, ask_to_stop, Action.STOP)


@on_table_press(Action.STOP)
async def ask_to_stop(request: Request, table: Table) -> None:
    overview = table.overview()
    if overview.in_lobby:
        await cancel_lobby(request, table)
        await request.tell(tr("The table is closed."))
        return
    try:
        if is_moderator(request, table) and not overview.chair_of(request.user_id):
            await table.call_off()
        else:
            await table.ask_to_stop(request.user_id)
    except refusals.WouldForfeit:
        await _ask_before_forfeit(request, table)
        return
    if (overview := table.overview()).outcome:
        await request.tell(tr("The game is stopped."))
    else:
        others = [c for c in overview.chairs if c.has_vote and not c.wants_to_stop]
        await request.tell(
            plural(
                "You have asked to stop the game. It ends if {names} agrees in this round.",
                "You have asked to stop the game. It ends if {names} agree in this round.",
                len(others),
                names=_names(overview, others),
            )
        )


@on_table_press(Action.AGREE_TO_STOP)
async def agree_to_stop(request: Request, table: Table) -> None:
    try:
        async with answering_with_hand(request, table):
            await table.ask_to_stop(request.user_id)
    except refusals.WouldForfeit:
        await _ask_before_forfeit(request, table)


@on_table_press(Action.STOP_ALONE)
async def confirm_stop(request: Request, table: Table) -> None:
    await table.ask_to_stop(request.user_id, accepts_forfeit=True)
    is_over = table.overview().outcome
    await request.update_private(
        notice(tr("The game is stopped.") if is_over else tr("You have asked to stop."))
    )


@hearts.command(name="forget-me", description=localized("Erase everything that ties you to a game"))
@handled
async def forget_me(request: Request) -> None:
    await ask_to_forget(request)


@on_press(Action.ASK_TO_FORGET)
async def ask_to_forget(request: Request) -> None:
    await request.tell(
        notice(
            tr(
                "**Erase your Discord id and name from every game, in every server?**\n"
                "You lose your ratings, stats, history and streak for good, and you leave any"
                " game that you are in. Results already posted in channels stay there."
            ),
            button(tr("Forget me"), Press(Action.FORGET), ButtonStyle.danger),
            button(tr("Keep my data"), Press(Action.DISMISS)),
        )
    )


@on_press(Action.FORGET)
async def confirm_forget(request: Request) -> None:
    await request.services.people.forget(request.user_id)
    await request.update_private(
        notice(tr("Done. I no longer know you, and the last traces leave my disk within the hour."))
    )


@on_press(Action.DISMISS)
async def dismiss(request: Request) -> None:
    await request.update_private(notice(tr("Nothing has changed.")))


async def _ask_before_forfeit(request: Request, table: Table) -> None:
    await request.tell(
        notice(
            tr("**Stop {game}?**", game=describe(table))
            + f"\n{_cost(table, table.chair_of(request.user_id))}",
            button(tr("Stop game"), Press(Action.STOP_ALONE, table.id), ButtonStyle.danger),
            button(tr("Keep playing"), Press(Action.DISMISS)),
        )
    )


def _names(table: Overview, chairs: list[Chair]) -> str:
    return listed([name(table, chair.seat) for chair in chairs])


def _cost(table: Table, chair: Chair) -> str:
    if chair.is_guest:
        return tr("You are a guest, so it costs you nothing.")
    return {
        Stakes.RANKED: tr("You take last place, which lowers your rating."),
        Stakes.UNRANKED: tr("You take last place."),
        Stakes.PRACTICE: tr("It is practice, so it costs you nothing."),
        Stakes.CONTEST: tr("You get no score, and no second try."),
    }[table.setup.stakes]

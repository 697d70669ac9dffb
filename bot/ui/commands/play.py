"""Getting a hand, and pressing its buttons."""

from discord import app_commands

from bot.ui.buttons import Action, Press
from bot.ui.commands.choosing import at_their_table
from bot.ui.request import Request, handled
from bot.ui.screens.rules import how_to_play


@app_commands.command(description="Send your hand again")
@handled
async def hand(request: Request) -> None:
    await at_their_table(request, Action.SEND_HAND, show_hand)


@app_commands.command(description="How to play, with tips for beginners")
@handled
async def rules(request: Request) -> None:
    hall = request.services.hall
    table = await hall.in_channel(request.channel_id or 0)
    if not table and not request.guild_id:
        table = next(reversed(await hall.of(request.user.discord_id)), None)
    defaults = await request.services.store.servers.defaults(request.guild_id)
    in_force = table.state.setup.rules if table else defaults.rules[defaults.mode]
    await request.tell(how_to_play(in_force))


async def show_hand(request: Request, press: Press) -> None:
    table = await request.services.hall.table(press.table_id)
    seat = table.seat_of(request.user.discord_id)
    messages = request.services.courier.messages(table)
    if not request.guild_id:
        await messages.dm_hand(seat).answer_with_message(request)
        return
    if press.action is Action.SEND_HAND:
        messages.dm_hand(seat).refresh(anew=True)
    await messages.private_hand(seat).answer_with_message(request)


async def hand_press(request: Request, press: Press) -> None:
    request.check_pressed_is_private()
    table, discord_id = await request.services.hall.table(press.table_id), request.user.discord_id
    seat = table.seat_of(discord_id)
    messages = request.services.courier.messages(table)
    match press.action:
        case Action.SELECT:
            table.select(discord_id, press.moves, *press.below(52))
        case Action.MOVE:
            await table.move(discord_id, press.moves, press.below(*[52] * len(press.numbers)))
        case Action.UNDO:
            await table.undo(discord_id, press.moves)
        case Action.COME_BACK:
            await table.come_back(discord_id)
        case Action.AGREE_TO_STOP:
            await table.stop(discord_id, moderator=False)
    outlet = messages.private_hand(seat) if request.guild_id else messages.dm_hand(seat)
    await outlet.answer_press(request, request.pressed)

"""Getting a hand, and pressing its buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.domain.people import Speed
from bot.tables.table import Table
from bot.ui.buttons import ANY_NUMBER, Action
from bot.ui.command_words import localized
from bot.ui.commands.choosing import at_their_table
from bot.ui.handling import handled
from bot.ui.layout import Screen
from bot.ui.request import Request
from bot.ui.router import hearts, on_table_press
from bot.ui.screens.result import result

INSTANT_SECONDS = 1
"""How long the answer to a press waits for the player's next turn, at instant speed."""

CARDS = 52


@hearts.command(description=localized("Send your hand again"))
@handled
async def hand(request: Request) -> None:
    await at_their_table(request, send_hand, Action.SEND_HAND)


@on_table_press(Action.SEND_HAND)
async def send_hand(request: Request, table: Table) -> None:
    if not request.is_in_our_dm:
        (await request.services.publisher.messages(table)).of(request.user_id).send_dm_again()
    await show_hand(request, table)


@on_table_press(Action.MY_HAND)
async def show_hand(request: Request, table: Table) -> None:
    if untold := _result_untold(table):
        await request.tell(untold)
        return
    table.chair_of(request.user_id)
    messages = await request.services.publisher.messages(table)
    await messages.of(request.user_id).answer_with_hand(request)
    if request.channel_id == table.setup.place.channel_id:
        messages.lend(request)


@on_table_press(Action.REFRESH)
async def refresh(request: Request, table: Table) -> None:
    async with answering_with_hand(request, table):
        pass


@on_table_press(Action.SELECT)
async def select(request: Request, table: Table) -> None:
    async with answering_with_hand(request, table):
        table.select(request.user_id, request.press.version, *request.press.below(CARDS))


@on_table_press(Action.MOVE)
async def move(request: Request, table: Table) -> None:
    press = request.press
    async with answering_with_hand(request, table):
        await table.move(request.user_id, press.version, press.below(*[CARDS] * len(press.numbers)))


@on_table_press(Action.UNDO)
async def undo(request: Request, table: Table) -> None:
    async with answering_with_hand(request, table):
        await table.undo(request.user_id, request.press.version)


@on_table_press(Action.COME_BACK)
async def come_back(request: Request, table: Table) -> None:
    async with answering_with_hand(request, table):
        await table.come_back(request.user_id)


@on_table_press(Action.AGREE_TO_PAUSE)
async def agree_to_pause(request: Request, table: Table) -> None:
    async with answering_with_hand(request, table):
        await table.ask_to_pause(request.user_id)


@on_table_press(Action.LET_IN)
@on_table_press(Action.TURN_AWAY)
async def answer_latecomer(request: Request, table: Table) -> None:
    player_id, as_guest = request.press.below(ANY_NUMBER, 2)
    agrees = request.press.action is Action.LET_IN
    async with answering_with_hand(request, table):
        await table.answer_request(
            request.user_id, player_id, as_guest=bool(as_guest), agrees=agrees
        )


@on_table_press(Action.SPEED)
async def next_speed(request: Request, table: Table) -> None:
    people, speeds = request.services.people, list(Speed)
    async with answering_with_hand(request, table):
        old = await people.preferences(request.user_id)
        speed = speeds[(speeds.index(old.speed) + 1) % len(speeds)]
        await people.save_preferences(request.user_id, old._replace(speed=speed))


@asynccontextmanager
async def answering_with_hand(request: Request, table: Table) -> AsyncIterator[None]:
    """Do something for a press on a hand, and then answer with the hand as it is."""
    pressed = request.pressed_in_private()
    if untold := _result_untold(table):
        await request.update(untold)
    table.chair_of(request.user_id)
    messages = await request.services.publisher.messages(table)
    outlet = messages.of(request.user_id).hand_pressed(in_dm=request.is_in_our_dm)
    with outlet.held():
        yield
        if table.speed is Speed.INSTANT:
            await table.catch_up(INSTANT_SECONDS)
        await messages.load()
        await outlet.answer_press(request, pressed)
    if request.channel_id == table.setup.place.channel_id:
        messages.lend(request)


def _result_untold(table: Table) -> Screen | None:
    """Where the bot is no member, a game may end when it has no way to say so."""
    if table.setup.place.has_bot:
        return None
    overview = table.overview()
    return result(overview, changes={}) if overview.outcome and overview.chairs else None

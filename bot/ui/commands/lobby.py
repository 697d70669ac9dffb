"""The board's buttons: joining before the deal, and asking for a seat after it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.errors import Refusal
from bot.tables.table import Table
from bot.ui.buttons import Action, UnknownButton
from bot.ui.command_words import localized
from bot.ui.handling import handled
from bot.ui.request import Request
from bot.ui.router import hearts, on_table_press
from bot.ui.screens.refusals import NoTable
from bot.ui.translation import tr


@hearts.command(description=localized("Bring this channel's board back to the bottom"))
@handled
async def status(request: Request) -> None:
    request.shared_place_id()
    hall = request.services.hall
    own = (
        t for t in await hall.of(request.user_id) if t.setup.place.channel_id == request.channel_id
    )
    if not (table := await hall.in_channel(request.channel_id) or next(own, None)):
        raise NoTable(tr("There is no table in this channel."))
    await (await request.services.publisher.messages(table)).board.answer_with_message(request)


@on_table_press(Action.JOIN)
async def join(request: Request, table: Table) -> None:
    async with answering_with_board(request, table):
        await request.services.hall.join(table, request.person)


@on_table_press(Action.LEAVE_LOBBY)
async def leave_lobby(request: Request, table: Table) -> None:
    async with answering_with_board(request, table):
        await table.leave_lobby(request.user_id)


@on_table_press(Action.SWITCH_TEAM)
async def switch_team(request: Request, table: Table) -> None:
    async with answering_with_board(request, table):
        await table.switch_team(request.user_id)


@on_table_press(Action.START)
async def start(request: Request, table: Table) -> None:
    async with answering_with_board(request, table):
        await table.start(request.user_id)


@on_table_press(Action.CANCEL)
async def cancel(request: Request, table: Table) -> None:
    async with answering_with_board(request, table):
        await cancel_lobby(request, table)


@on_table_press(Action.TAKE_SEAT)
async def take_seat(request: Request, table: Table) -> None:
    async with answering_with_board(request, table):
        await request.services.hall.ask_for_seat(table, request.person)


async def cancel_lobby(request: Request, table: Table) -> None:
    await table.cancel(request.user_id, by_moderator=is_moderator(request, table))


def is_moderator(request: Request, table: Table) -> bool:
    at_the_table = request.channel_id == table.setup.place.channel_id
    in_a_server = isinstance(request.interaction.user, discord.Member)
    return at_the_table and in_a_server and request.interaction.permissions.manage_messages


@asynccontextmanager
async def answering_with_board(request: Request, table: Table) -> AsyncIterator[None]:
    """Do something for a press on the board, and then answer with the board as it is."""
    if not request.pressed or request.channel_id != table.setup.place.channel_id:
        raise UnknownButton
    messages = await request.services.publisher.messages(table)
    if table.overview().in_lobby:
        await messages.board.recognise(request.pressed)
    try:
        yield
    except Refusal:
        if not table.setup.place.has_bot:  # only a press can bring a frozen board up to date
            await request.acknowledge()
            await messages.board.answer_press(request.for_another_message(), request.pressed)
        raise
    await messages.board.answer_press(request, request.pressed)
    messages.lend(request)

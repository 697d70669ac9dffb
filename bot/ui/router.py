"""From a command or a custom id to its handler. Each module in `commands` signs up its own."""

import pkgutil
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

from discord import app_commands

from bot.tables.table import Table
from bot.ui.buttons import Action
from bot.ui.command_words import localized
from bot.ui.handling import handled
from bot.ui.request import Request

type Handler = Callable[[Request], Awaitable[None]]
type TableHandler = Callable[[Request, Table], Awaitable[None]]

hearts = app_commands.Group(name="hearts", description=localized("Play Hearts"))
COMMANDS: list[Any] = [hearts]
HANDLERS: dict[Action, Handler] = {}


def on_press(action: Action) -> Callable[[Handler], Handler]:
    def sign_up(handler: Handler) -> Handler:
        HANDLERS[action] = handler
        return handler

    return sign_up


def on_table_press(action: Action) -> Callable[[TableHandler], TableHandler]:
    """For a button that names a table. A command can call the same handler with its own."""

    def sign_up(handler: TableHandler) -> TableHandler:
        async def at_its_table(request: Request) -> None:
            await handler(request, await request.services.hall.table(request.press.table_id))

        HANDLERS[action] = at_its_table
        return handler

    return sign_up


def find_commands() -> list[Any]:
    package = import_module("bot.ui.commands")
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    return COMMANDS


@handled
async def route_press(request: Request) -> None:
    await HANDLERS[request.press.action](request)

"""Hints, reviews, history and records."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import app_commands

from bot.engine.round import Round
from bot.errors import Refusal
from bot.records import write_record
from bot.tables.coach import NotYet
from bot.tables.table import Table
from bot.ui.buttons import Press
from bot.ui.delivery.failures import REQUEST_ERRORS
from bot.ui.layout import Attachment, Screen, download, notice, panel, text
from bot.ui.request import Request, handled
from bot.ui.screens import coaching, player
from bot.ui.words import count, moment, small

GAMES_A_PAGE = 5
MAX_PAGES = 10**9
PROGRESS_SECONDS = 1.5


@app_commands.command(description="Your finished games: review one, or download its records")
@handled
async def history(request: Request) -> None:
    await request.tell(await _history_page(request, 0))


async def turn_history_page(request: Request, press: Press) -> None:
    await request.update_private(await _history_page(request, *press.below(MAX_PAGES)))


async def hint(request: Request, press: Press) -> None:
    services = request.services
    table = await services.hall.table(press.table_id)
    advice = await services.coach.hint(table, request.user.discord_id)
    await request.tell(coaching.hint(advice, services.faces))


async def review(request: Request, press: Press) -> None:
    services = request.services
    table, _ = await _finished_game(request, press)
    await request.tell(coaching.progress(0))
    loop = asyncio.get_running_loop()
    shown_at = loop.time()

    async def show(share: float) -> None:
        nonlocal shown_at
        if loop.time() > shown_at + PROGRESS_SECONDS:
            with suppress(*REQUEST_ERRORS):
                await request.edit(coaching.progress(share))
            shown_at = loop.time()

    try:
        mistakes = await services.coach.review(table, request.user.discord_id, show)
        await request.edit_surely(coaching.review(table.overview(), mistakes, services.faces))
    except Refusal as refusal:
        await request.edit_surely(notice(str(refusal)))


async def deals(request: Request, press: Press) -> None:
    table, rounds = await _finished_game(request, press)
    if not press.numbers:
        await request.tell(coaching.deal(table.overview(), rounds[0]))
        return
    (number,) = press.below(len(rounds) + 1)
    await request.update_private(coaching.deal(table.overview(), rounds[number - 1]))


async def records(request: Request, press: Press) -> None:
    table, rounds = await _finished_game(request, press)
    file = Attachment(f"hearts-{table.id}.jsonl", partial(_records_file, rounds))
    words = text(
        f"{count(len(rounds), 'round')}, one a line. You were seat"
        f" {table.state.seat_of(request.user.discord_id)}.",
        small(f"`discord-hearts replay {file.filename}` reads it."),
    )
    await request.tell(Screen(panel(words, download(file)), file))


async def _finished_game(request: Request, press: Press) -> tuple[Table, tuple[Round, ...]]:
    table = await request.services.hall.table(press.table_id)
    try:
        return table, request.services.coach.rounds(table, request.user.discord_id)
    except NotYet as early:
        raise Refusal(f"{early} The review and records open {moment(early.opens_at)}.") from None


async def _history_page(request: Request, page: int) -> Screen:
    services, discord_id = request.services, request.user.discord_id
    ids = await services.store.tables.played_by(discord_id, page * GAMES_A_PAGE, GAMES_A_PAGE + 1)
    games = [
        (table.overview(), seat)
        for table in await services.hall.readable(ids[:GAMES_A_PAGE])
        if (seat := table.state.seat_of(discord_id)) is not None
    ]
    return player.history(games, page, more=len(ids) > GAMES_A_PAGE)


def _records_file(rounds: tuple[Round, ...]) -> bytes:
    return "".join(f"{write_record(round_)}\n" for round_ in rounds).encode()

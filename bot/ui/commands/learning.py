"""The lesson, hints, reviews, history and records."""

import asyncio
import math
from contextlib import suppress
from functools import partial

from bot.coach import second_tries
from bot.engine.round import Round
from bot.records import write_record
from bot.tables.table import Table
from bot.tables.views import Revealed
from bot.ui.buttons import ANY_NUMBER, Action
from bot.ui.command_words import localized
from bot.ui.commands.play import CARDS, answering_with_hand
from bot.ui.delivery.failures import REQUEST_ERRORS
from bot.ui.handling import handled
from bot.ui.layout import Attachment, Screen, download, panel, text
from bot.ui.request import Request
from bot.ui.router import hearts, on_press, on_table_press
from bot.ui.screens import player
from bot.ui.screens import review as reviews
from bot.ui.screens.lesson import STEPS, lesson
from bot.ui.screens.refusals import Declined
from bot.ui.screens.replay import deal_page, trick_page
from bot.ui.translation import plural, tr
from bot.ui.words import small

GAMES_A_PAGE = 5
MAX_PAGES = 10**9
PROGRESS_SECONDS = 1.5


@hearts.command(description=localized("New to Hearts? A guided round, in about three minutes"))
@handled
async def learn(request: Request) -> None:
    await begin_lesson(request)


@on_press(Action.LEARN)
async def begin_lesson(request: Request) -> None:
    await request.tell(lesson(0, request.services.faces))


@on_press(Action.LEARN_CARD)
async def take_step(request: Request) -> None:
    (number, card), faces = request.press.below(len(STEPS), CARDS), request.services.faces
    is_right = card == STEPS[number].right
    await request.update_private(
        lesson(number + 1, faces) if is_right else lesson(number, faces, card)
    )


@hearts.command(description=localized("Your finished games: review one, or download its records"))
@handled
async def history(request: Request) -> None:
    await request.tell(await _history_page(request, 0))


@on_press(Action.HISTORY)
async def turn_history_page(request: Request) -> None:
    await request.update_private(await _history_page(request, *request.press.below(MAX_PAGES)))


@on_table_press(Action.HINT)
async def hint(request: Request, table: Table) -> None:
    async with answering_with_hand(request, table):
        await request.services.hints.give(table, request.user_id)


@on_table_press(Action.REVIEW)
async def review(request: Request, table: Table) -> None:
    services, game = request.services, await _revealed(request, table)
    loop, shown_at = asyncio.get_running_loop(), -math.inf

    async def show(share: float) -> None:
        nonlocal shown_at
        if shown_at == -math.inf:
            await request.tell(reviews.progress(table.id, share))
        elif loop.time() < shown_at + PROGRESS_SECONDS:
            return
        else:
            with suppress(*REQUEST_ERRORS):
                await request.edit(reviews.progress(table.id, share))
        shown_at = loop.time()

    try:
        with services.long_work.including_this_task():
            found = await services.reviews.review(game, show)
    except asyncio.CancelledError:
        services.tasks.start(request.edit_surely(reviews.interrupted(table.id)))
        raise
    await request.edit_surely(reviews.review(game.table, found, services.faces))


@on_table_press(Action.TRY_AGAIN)
async def try_again(request: Request, table: Table) -> None:
    services, (moment,) = request.services, request.press.below(ANY_NUMBER)
    practice = await second_tries.try_again(services.hall, table, request.person_in_private, moment)
    messages = await services.publisher.messages(practice)
    await messages.of(request.user_id).answer_with_hand(request)


@on_table_press(Action.DEALS)
async def deals(request: Request, table: Table) -> None:
    game = await _revealed(request, table)
    if not request.press.numbers:
        await request.tell(deal_page(game.table, game.rounds[0]))
        return
    (number,) = request.press.below(len(game.rounds) + 1)
    await request.update_private(deal_page(game.table, game.rounds[number - 1]))


@on_table_press(Action.REPLAY)
async def replay(request: Request, table: Table) -> None:
    game, is_first = await _revealed(request, table), not request.press.numbers
    limits = len(game.rounds), table.setup.rules.hand_size
    round_index, trick_index = (0, 0) if is_first else request.press.below(*limits)
    page = trick_page(game.table, game.rounds[round_index], trick_index, request.services.faces)
    await (request.tell if is_first else request.update_private)(page)


@on_table_press(Action.RECORDS)
async def records(request: Request, table: Table) -> None:
    game = await _revealed(request, table)
    file = Attachment(f"hearts-{table.id}.jsonl", partial(_records_file, game.rounds))
    words = text(
        plural(
            "{n} round, one a line. You were seat {seat}.",
            "{n} rounds, one a line. You were seat {seat}.",
            len(game.rounds),
            seat=game.chair.seat,
        ),
        small(tr("`discord-hearts replay {file}` reads it.", file=file.filename)),
    )
    await request.tell(Screen(panel(words, download(file)), file))


async def _revealed(request: Request, table: Table) -> Revealed:
    game = await table.reveal(request.user_id)
    if not game.rounds:
        raise Declined(tr("No round of that game was finished, so there is nothing to show."))
    return game


async def _history_page(request: Request, page: int) -> Screen:
    standings = request.services.standings
    games = await standings.history(request.user_id, page * GAMES_A_PAGE, GAMES_A_PAGE + 1)
    return player.history(games[:GAMES_A_PAGE], page, more=len(games) > GAMES_A_PAGE)


def _records_file(rounds: tuple[Round, ...]) -> bytes:
    return "".join(f"{write_record(round_)}\n" for round_ in rounds).encode()

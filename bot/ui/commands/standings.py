"""`/leaderboard` and `/hearts stats`."""

import math
from datetime import date
from functools import partial

import discord
from discord import app_commands

from bot.contests.contests import streak
from bot.domain.contests import daily_name
from bot.domain.standings import BoardQuery, Measure
from bot.engine.rules import Mode
from bot.tables.table import Table
from bot.ui import languages
from bot.ui.buttons import ANY_NUMBER, Action, UnknownButton
from bot.ui.command_words import localized
from bot.ui.commands import options
from bot.ui.handling import handled
from bot.ui.layout import Screen
from bot.ui.request import Request
from bot.ui.router import COMMANDS, hearts, on_press, on_table_press
from bot.ui.screens import leaderboard as screens
from bot.ui.screens import player as player_screens
from bot.ui.screens.leaderboard import Board, Period
from bot.ui.screens.refusals import Declined
from bot.ui.translation import speaking, tr

DAY_SECONDS = 24 * 60 * 60
PERIOD_SECONDS = {Period.WEEK: 7 * DAY_SECONDS, Period.MONTH: 30 * DAY_SECONDS}
MAX_PAGES = 10**9


@app_commands.command(description=localized("The Hearts ranking here"))
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
@app_commands.describe(
    mode=localized("By default, that of your last game here"),
    by=localized("What to rank by; by default, rating"),
    period=localized("By default, all time"),
    season=localized("By default, the one that is running"),
)
@handled
async def leaderboard(
    request: Request,
    mode: options.ModeChoice | None = None,
    by: options.MeasureChoice | None = None,
    period: options.PeriodChoice | None = None,
    season: app_commands.Range[int, 1] | None = None,
) -> None:
    guild_id = request.shared_place_id()
    if by is Measure.DAILY and (period or season or mode is Mode.PLUS):
        raise Declined(
            tr(
                "`by: daily` ranks one day's classic deals, so it takes no `period` or `season`,"
                " and `mode` can only be classic. Leave those out."
            )
        )
    mode = mode or await request.services.standings.usual_mode(request.user_id, guild_id)
    board = Board(mode, by or _usual_measure(request, guild_id), period or Period.ALL, season or 0)
    await request.send(
        await _page(request, board._replace(language=request.language), 1), private=False
    )


COMMANDS.append(leaderboard)


@on_table_press(Action.TABLE_LEADERBOARD)
async def table_leaderboard(request: Request, table: Table) -> None:
    measure = _usual_measure(request, table.setup.place.guild_id)
    board = Board(table.setup.rules.mode, measure, Period.ALL, 0, table.id)
    await request.tell(await _page(request, board, 1))


@on_press(Action.LEADERBOARD)
async def turn_page(request: Request) -> None:
    press = request.press
    # Buttons that were posted before there were seasons or languages have fewer numbers.
    if len(press.numbers) in (4, 5):
        press = press._replace(numbers=(*press.numbers, 0, 0)[:6])
    mode, measure, period, number, when, language = press.below(
        len(Mode), len(Measure), len(Period), MAX_PAGES, ANY_NUMBER, ANY_NUMBER
    )
    choices = list(Mode)[mode], list(Measure)[measure], list(Period)[period]
    board = Board(*choices, when, press.table_id, languages.from_number(language))
    page = await _page(request, board, max(number, 1))
    await (request.update_private if press.table_id else request.update)(page)


@hearts.command(description=localized("A player's record, with a chart of their rating"))
@app_commands.describe(player=localized("By default, you"))
@handled
async def stats(request: Request, player: discord.User | None = None) -> None:
    standings, contests = request.services.standings, request.services.contests
    reviews, who = request.services.reviews, player or request.interaction.user
    themselves = who.id == request.user_id
    if not themselves and not request.guild_id:
        raise Declined(tr("Other players' stats belong to a server. Ask in one that you share."))
    here = await standings.stats(who.id, request.guild_id)
    everywhere = await standings.records_everywhere(who.id) if themselves else []
    days = await contests.days_finished(who.id) if themselves else set()
    dailies = len(days), streak(days, contests.today())
    draw = partial(player_screens.stats, who.display_name, *here, everywhere, *dailies)
    given_away = await reviews.given_away(who.id) if themselves else {}
    await request.tell(draw(given_away))
    if themselves:
        with request.services.long_work.including_this_task():
            await reviews.price_latest_games(who.id)
        if (latest := await reviews.given_away(who.id)) != given_away:
            await request.edit(draw(latest))


def _usual_measure(request: Request, guild_id: int | None) -> Measure:
    """Where the bot is no member, no game is ranked."""
    return Measure.RATING if request.interaction.client.get_guild(guild_id or 0) else Measure.WINS


async def _page(request: Request, board: Board, number: int) -> Screen:
    """With `when` at 0, the latest."""
    services, guild_id = request.services, await _place_of(request, board)
    is_daily = board.measure is Measure.DAILY
    today = services.contests.today().toordinal()
    latest = today if is_daily else await services.moderation.season(guild_id)
    if board.when > latest:
        raise Declined(
            tr(
                "This server is in season {latest}, so `season` must be from 1 to {latest}.",
                latest=latest,
            )
        )
    board = board._replace(when=board.when or latest)
    daily = daily_name(date.fromordinal(board.when)) if is_daily else None
    since = services.hall.now() - PERIOD_SECONDS.get(board.period, math.inf)
    query = BoardQuery(guild_id, board.mode, board.measure, board.when, since, daily)
    page = await services.standings.leaderboard(query, number, request.user_id)
    contest = await services.contests.named(daily) if daily else None
    of_the_server = None if board.table_id else (await services.servers.defaults(guild_id)).language
    with speaking(of_the_server or board.language or request.language):
        return screens.leaderboard(page, board, latest, contest.expert_margin if contest else None)


async def _place_of(request: Request, board: Board) -> int:
    if not board.table_id:
        return request.shared_place_id()
    table = (await request.services.hall.table(board.table_id)).overview()
    if not table.setup.place.guild_id or not table.chair_of(request.user_id):
        raise UnknownButton
    return table.setup.place.guild_id

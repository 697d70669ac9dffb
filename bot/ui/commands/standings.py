"""`/leaderboard` and `/hearts stats`."""

import discord
from discord import app_commands

from bot.contests.contests import streak
from bot.domain.contests import daily_name
from bot.domain.standings import BoardQuery, Measure
from bot.engine.rules import Mode
from bot.tables.table import Table
from bot.ui.buttons import Action, UnknownButton
from bot.ui.commands import options
from bot.ui.handling import handled
from bot.ui.layout import Screen
from bot.ui.request import Request
from bot.ui.router import COMMANDS, hearts, on_press, on_table_press
from bot.ui.screens import leaderboard as screens
from bot.ui.screens import player as player_screens
from bot.ui.screens.leaderboard import Period
from bot.ui.screens.refusals import Declined

DAY_SECONDS = 24 * 60 * 60
PERIOD_SECONDS = {Period.WEEK: 7 * DAY_SECONDS, Period.MONTH: 30 * DAY_SECONDS}
MAX_PAGES = 10**9


@app_commands.command(description="The Hearts ranking here")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
@app_commands.describe(
    mode="By default, that of your last game here",
    by="What to rank by; by default, rating",
    period="By default, all time",
)
@handled
async def leaderboard(
    request: Request,
    mode: options.ModeChoice | None = None,
    by: options.MeasureChoice | None = None,
    period: options.PeriodChoice | None = None,
) -> None:
    guild_id = request.shared_place_id()
    if by is Measure.DAILY and (period or mode is Mode.PLUS):
        raise Declined(
            "`by: daily` ranks today's classic deals, so it takes no `period`, and `mode` can only"
            " be classic. Leave those out."
        )
    mode = mode or await request.services.standings.usual_mode(request.user_id, guild_id)
    measure = by or _usual_measure(request, guild_id)
    page = await _page(request, None, mode, measure, period or Period.ALL, 1)
    await request.send(page, private=False)


COMMANDS.append(leaderboard)


@on_table_press(Action.TABLE_LEADERBOARD)
async def table_leaderboard(request: Request, table: Table) -> None:
    measure = _usual_measure(request, table.setup.place.guild_id)
    await request.tell(await _page(request, table, table.setup.rules.mode, measure, Period.ALL, 1))


@on_press(Action.LEADERBOARD)
async def turn_page(request: Request) -> None:
    press = request.press
    mode, measure, period, number = press.below(len(Mode), len(Measure), len(Period), MAX_PAGES)
    choices = list(Mode)[mode], list(Measure)[measure], list(Period)[period]
    table = await request.services.hall.table(press.table_id) if press.table_id else None
    page = await _page(request, table, *choices, max(number, 1))
    await (request.update_private if table else request.update)(page)


@hearts.command(description="A player's record, with a chart of their rating")
@app_commands.describe(player="By default, you")
@handled
async def stats(request: Request, player: discord.User | None = None) -> None:
    standings, contests = request.services.standings, request.services.contests
    who = player or request.interaction.user
    themselves = who.id == request.user_id
    if not themselves and not request.guild_id:
        raise Declined("Other players' stats belong to a server. Ask in one that you share.")
    here = await standings.stats(who.id, request.guild_id)
    everywhere = await standings.records_everywhere(who.id) if themselves else []
    days = await contests.days_finished(who.id) if themselves else set()
    dailies = len(days), streak(days, contests.today())
    await request.tell(player_screens.stats(who.display_name, *here, everywhere, *dailies))


def _usual_measure(request: Request, guild_id: int | None) -> Measure:
    """Where the bot is no member, no game is ranked."""
    return Measure.RATING if request.interaction.client.get_guild(guild_id or 0) else Measure.WINS


async def _page(
    request: Request, table: Table | None, mode: Mode, measure: Measure, period: Period, number: int
) -> Screen:
    """Of the place that the request is from; or, for one who sat there, that of a table."""
    services = request.services
    guild_id = table.setup.place.guild_id if table else request.shared_place_id()
    if not guild_id or (table and not table.overview().chair_of(request.user_id)):
        raise UnknownButton
    since = services.hall.now() - PERIOD_SECONDS[period] if period in PERIOD_SECONDS else 0
    today = daily_name(services.contests.today())
    query = BoardQuery(guild_id, mode, measure, since, today)
    page = await services.standings.leaderboard(query, number, request.user_id)
    daily = await services.contests.named(today) if measure is Measure.DAILY else None
    par = daily.expert_margin if daily else None
    return screens.leaderboard(page, mode, measure, period, par, table.id if table else 0)

"""`/leaderboard` and `/hearts stats`."""

import discord
from discord import app_commands

from bot.engine.rules import Mode
from bot.errors import Refusal
from bot.store.rankings import BoardQuery, Measure
from bot.ui.buttons import Press
from bot.ui.layout import Screen
from bot.ui.request import Request, handled
from bot.ui.screens import leaderboard as screens
from bot.ui.screens import player as player_screens
from bot.ui.screens.leaderboard import Period

DAY_SECONDS = 24 * 60 * 60
PERIOD_SECONDS = {Period.WEEK: 7 * DAY_SECONDS, Period.MONTH: 30 * DAY_SECONDS}
MAX_PAGES = 10**9


@app_commands.command(description="This server's Hearts ranking")
@app_commands.guild_only()
@app_commands.describe(
    mode="By default, that of your last game here",
    by="What to rank by; by default, rating",
    period="By default, all time",
)
@app_commands.choices(
    by=[app_commands.Choice(name=name, value=name) for name in screens.MEASURE_NAMES.values()]
)
@handled
async def leaderboard(
    request: Request, mode: Mode | None = None, by: str = "rating", period: Period | None = None
) -> None:
    store, guild_id = request.services.store, request.server_id()
    measure = next(measure for measure, name in screens.MEASURE_NAMES.items() if name == by)
    if measure is Measure.DAILY and (period or mode is Mode.PLUS):
        raise Refusal(
            "`by: daily` ranks today's classic deals, so it takes no `period`, and `mode` can only"
            " be classic. Leave those out."
        )
    mode = (
        mode
        or await store.results.last_mode(request.user.discord_id, guild_id)
        or (await store.servers.defaults(guild_id)).mode
    )
    await request.announce(await _page(request, mode, measure, period or Period.ALL, 1))


@app_commands.command(description="A player's record, with a chart of their rating")
@app_commands.describe(player="By default, you")
@handled
async def stats(request: Request, player: discord.User | None = None) -> None:
    store, guild_id = request.services.store, request.guild_id
    who = player or request.interaction.user
    themselves = who.id == request.user.discord_id
    if not themselves and not guild_id:
        raise Refusal("Other players' stats belong to a server. Ask in one that you share.")
    here = await store.results.records(who.id, guild_id) if guild_id else []
    ratings = {
        record.mode: await store.results.rating_history(who.id, request.server_id(), record.mode)
        for record in here
    }
    everywhere = await store.results.records(who.id, None) if themselves else []
    streak = (
        await store.dailies.streak(request.services.dailies.today(), who.id) if themselves else 0
    )
    await request.tell(player_screens.stats(who.display_name, here, ratings, everywhere, streak))


async def turn_page(request: Request, press: Press) -> None:
    mode, measure, period, number = press.below(len(Mode), len(Measure), len(Period), MAX_PAGES)
    choices = list(Mode)[mode], list(Measure)[measure], list(Period)[period]
    await request.update(await _page(request, *choices, max(number, 1)))


async def _page(
    request: Request, mode: Mode, measure: Measure, period: Period, number: int
) -> Screen:
    services = request.services
    since = services.hall.now() - PERIOD_SECONDS[period] if period in PERIOD_SECONDS else 0
    today = services.dailies.today()
    query = BoardQuery(request.server_id(), mode, measure, since, today)
    page = await services.store.rankings.page(query, number, request.user.discord_id)
    daily = await services.store.dailies.of(today) if measure is Measure.DAILY else None
    return screens.leaderboard(page, mode, measure, period, daily.expert_margin if daily else None)

"""`/hearts daily`."""

from bot.contests.contests import streak
from bot.domain.contests import day_of
from bot.tables.table import Table
from bot.ui.buttons import Action, UnknownButton
from bot.ui.commands.play import show_hand
from bot.ui.handling import handled
from bot.ui.request import Request
from bot.ui.router import hearts, on_table_press
from bot.ui.screens import player


@hearts.command(description="Today's four deals: the same for everyone, and one try")
@handled
async def daily(request: Request) -> None:
    contests = request.services.contests
    table = await contests.enter(await contests.daily(), request.person, request.person_in_private)
    await (daily_result if table.overview().outcome else show_hand)(request, table)


@on_table_press(Action.DAILY)
async def daily_result(request: Request, table: Table) -> None:
    contests, overview = request.services.contests, table.overview()
    day, chair = day_of(table.setup.deals), overview.chair_of(request.user_id)
    contest = await contests.named(table.setup.deals or "")
    if not (day and contest and chair and overview.outcome):
        raise UnknownButton
    days = await contests.days_finished(request.user_id)
    await request.tell(player.daily(overview, chair.seat, contest, streak(days, day)))

"""A hand's More, which leads to all that a command can do at a table; and the rules."""

from bot.tables.table import Table
from bot.ui.buttons import Action, Press
from bot.ui.command_words import localized
from bot.ui.commands.choosing import describe
from bot.ui.handling import handled
from bot.ui.layout import button, notice
from bot.ui.request import Request
from bot.ui.router import hearts, on_table_press
from bot.ui.screens.rules import how_to_play
from bot.ui.screens.score_sheet import score_sheet
from bot.ui.translation import tr

MAX_PAGES = 10**6


@on_table_press(Action.MORE)
async def more(request: Request, table: Table) -> None:
    chair = table.chair_of(request.user_id)
    offers = (
        (tr("Scores"), Action.SCORES, True),
        (tr("Rules"), Action.RULES, True),
        (tr("Leaderboard"), Action.TABLE_LEADERBOARD, table.setup.place.guild_id),
        (tr("Pause"), Action.PAUSE, chair.is_member),
        (tr("Stop"), Action.STOP, chair.is_member),
        (tr("Leave"), Action.ASK_TO_LEAVE, True),
        (tr("Forget me"), Action.ASK_TO_FORGET, True),
    )
    buttons = (button(label, Press(action, table.id)) for label, action, is_on in offers if is_on)
    await request.tell(notice(describe(table), *buttons))


@on_table_press(Action.SCORES)
async def scores(request: Request, table: Table) -> None:
    table.chair_of(request.user_id)
    if request.press.numbers:
        await request.update_private(score_sheet(table.overview(), *request.press.below(MAX_PAGES)))
    else:
        await request.tell(score_sheet(table.overview(), None))


@on_table_press(Action.RULES)
async def table_rules(request: Request, table: Table) -> None:
    await request.tell(how_to_play(table.setup.rules))


@hearts.command(description=localized("How to play, with tips for beginners"))
@handled
async def rules(request: Request) -> None:
    hall = request.services.hall
    table = await hall.in_channel(request.channel_id)
    if not table and request.is_in_our_dm:
        table = next(reversed(await hall.of(request.user_id)), None)
    defaults = await request.services.servers.defaults(request.guild_id)
    await request.tell(how_to_play(table.setup.rules if table else defaults.rules[defaults.mode]))

"""Every command and button, and what handles it."""

from typing import Any

from discord import app_commands

from bot.ui.buttons import Action, Press
from bot.ui.commands import daily, learning, leaving, lobby, play, settings, standings
from bot.ui.request import ButtonHandler, Request, custom_id, handled

SUBCOMMANDS: list[app_commands.Command[Any, ..., None]] = [
    lobby.start,
    play.hand,
    lobby.status,
    leaving.leave,
    leaving.stop,
    daily.daily,
    standings.stats,
    learning.history,
    play.rules,
    settings.settings,
    leaving.forget_me,
]

BUTTONS: dict[Action, ButtonHandler] = {
    Action.JOIN: lobby.lobby_press,
    Action.LEAVE_LOBBY: lobby.lobby_press,
    Action.START: lobby.lobby_press,
    Action.CANCEL: lobby.lobby_press,
    Action.REMATCH: lobby.rematch,
    Action.MY_HAND: play.show_hand,
    Action.SEND_HAND: play.show_hand,
    Action.SELECT: play.hand_press,
    Action.MOVE: play.hand_press,
    Action.REFRESH: play.hand_press,
    Action.COME_BACK: play.hand_press,
    Action.AGREE_TO_STOP: play.hand_press,
    Action.UNDO: play.hand_press,
    Action.ASK_TO_LEAVE: leaving.ask_to_leave,
    Action.LEAVE: leaving.confirm_leave,
    Action.STOP: leaving.stop_table,
    Action.FORGET: leaving.confirm_forget,
    Action.DISMISS: leaving.dismiss,
    Action.HINT: learning.hint,
    Action.HISTORY: learning.turn_history_page,
    Action.REVIEW: learning.review,
    Action.DEALS: learning.deals,
    Action.RECORDS: learning.records,
    Action.DAILY: daily.daily_result,
    Action.LEADERBOARD: standings.turn_page,
}

hearts = app_commands.Group(
    name="hearts",
    description="Play Hearts",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
)
for subcommand in SUBCOMMANDS:
    hearts.add_command(subcommand)

COMMANDS: list[Any] = [hearts, standings.leaderboard]


@handled
async def route_press(request: Request) -> None:
    press = Press.read(custom_id(request.interaction))
    await BUTTONS[press.action](request, press)

"""Messages that are meant to reach a phone: plain, saying what is wanted, and with no card."""

from discord import ButtonStyle

from bot.domain.people import Player
from bot.tables.chairs import Presence
from bot.tables.turns import Stage
from bot.tables.views import Overview, TurnView
from bot.ui.buttons import Action, Press
from bot.ui.layout import Component, Screen, button, rows
from bot.ui.screens import table as lines
from bot.ui.screens.board import my_hand
from bot.ui.screens.names import name, player_name
from bot.ui.words import listed, moment


def your_turn(table: Overview, turn: TurnView, mention: int | None) -> Screen:
    """In a DM; or, with a user to mention, in the channel."""
    opening = f"<@{mention}>, it" if mention else "It"
    game = lines.title(table.setup) if mention else lines.title_and_place(table.setup)
    until = f" The AI moves for you {moment(turn.deadline)}." if turn.deadline else ""
    edition = f"turn {turn.version} {min(turn.stage, Stage.REMINDED)}"
    return _plain(f"{opening} is your turn at {game}.{until}", my_hand(table), edition, mention)


def others_are_back(table: Overview, mention: int | None) -> Screen | None:
    back = [
        name(table, c.seat) for c in table.chairs if c.has_vote and c.presence is Presence.PRESENT
    ]
    if not back:
        return None
    opening = f"<@{mention}>: " if mention else ""
    words = (
        f"{opening}{listed(back)} {'is' if len(back) == 1 else 'are'} back at"
        f" {lines.title_and_place(table.setup)}. Press I'm back in your hand to go on."
    )
    return _plain(words, my_hand(table), "back", mention)


def rematch(table: Overview, invited: Player) -> Screen | None:
    if not table.in_lobby or any(entrant.player.id == invited.id for entrant in table.lobby):
        return None
    opener = player_name(table.lobby[0].player)
    join = button("Join", Press(Action.REMATCH, table.setup.follows or 0), ButtonStyle.primary)
    return _plain(
        f"{opener} offers a rematch of {lines.title_and_place(table.setup)}.", join, "offer"
    )


def _plain(words: str, way_in: Component, edition: str, ping: int | None = None) -> Screen:
    (row,) = rows([way_in])
    return Screen(row, content=words, ping=ping, edition=edition)

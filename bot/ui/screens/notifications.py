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
from bot.ui.translation import listed, plural, sentences, tr
from bot.ui.words import moment


def your_turn(table: Overview, turn: TurnView, mention: int | None) -> Screen:
    """In a DM; or, with a user to mention, in the channel."""
    if mention:
        call = tr(
            "{name}, it is your turn at {game}.",
            name=f"<@{mention}>",
            game=lines.title(table.setup),
        )
    else:
        call = tr("It is your turn at {game}.", game=lines.title_and_place(table.setup))
    until = turn.deadline and tr(
        "The AI moves for you {in_a_while}.", in_a_while=moment(turn.deadline)
    )
    edition = f"turn {turn.version} {min(turn.stage, Stage.REMINDED)}"
    return _plain(sentences(call, until), my_hand(table), edition, mention)


def others_are_back(table: Overview, mention: int | None) -> Screen | None:
    back = [
        name(table, c.seat) for c in table.chairs if c.has_vote and c.presence is Presence.PRESENT
    ]
    if not back:
        return None
    opening = f"<@{mention}>: " if mention else ""
    news = plural(
        "{names} is back at {game}.",
        "{names} are back at {game}.",
        len(back),
        names=listed(back),
        game=lines.title_and_place(table.setup),
    )
    words = opening + sentences(news, tr("Press I'm back in your hand to go on."))
    return _plain(words, my_hand(table), "back", mention)


def rematch(table: Overview, invited: Player) -> Screen | None:
    if not table.in_lobby or any(entrant.player.id == invited.id for entrant in table.lobby):
        return None
    opener = player_name(table.lobby[0].player)
    join = button(tr("Join"), Press(Action.REMATCH, table.setup.follows or 0), ButtonStyle.primary)
    offer = tr(
        "{name} offers a rematch of {game}.", name=opener, game=lines.title_and_place(table.setup)
    )
    return _plain(offer, join, "offer")


def _plain(words: str, way_in: Component, edition: str, ping: int | None = None) -> Screen:
    (row,) = rows([way_in])
    return Screen(row, content=words, ping=ping, edition=edition)

"""What each seat is called, so that no two at a table can be mixed up."""

from collections import Counter
from functools import lru_cache

from bot.domain.people import Player
from bot.engine.seats import Seat
from bot.tables.views import Overview
from bot.ui.translation import spoken, tr
from bot.ui.words import as_text, likeness, name_or_mention, visible

AI_NAMES = ("Magpie", "Otter", "Heron", "Fox", "Badger", "Wren")
"""The same in every language, so that the people at a table can talk about them."""
LONGEST_AT_A_TABLE = 12
"""So that a seat's line fits a phone."""


def letters(players: int) -> str:
    """One for each seat, for tables and charts, where a name would not fit."""
    return "NESW" if players == 4 else "ABCDEF"[:players]


def player_name(player: Player) -> str:
    return name_or_mention(player.name, player.user_id)


def name(table: Overview, seat: Seat) -> str:
    return _names(tuple(chair.player for chair in table.chairs), spoken())[seat]


@lru_cache(maxsize=2048)
def _names(players: tuple[Player | None, ...], language: str) -> list[str]:
    """The language is only a key to the cache."""
    the_reader = likeness(tr("You")), likeness(tr("you"))
    shown = [
        visible(player.name or "", LONGEST_AT_A_TABLE) if player else AI_NAMES[seat]
        for seat, player in enumerate(players)
    ]
    alike = Counter(map(likeness, shown))
    names = []
    for player, plain, letter in zip(players, shown, letters(len(players)), strict=True):
        if player and player.name is None and player.user_id:
            names.append(player_name(player))
            continue
        is_clear = plain and alike[likeness(plain)] == 1 and likeness(plain) not in the_reader
        written = as_text(plain) if not player or player.user_id else player_name(player)
        names.append(written if is_clear else f"{written} ({letter})")
    return names

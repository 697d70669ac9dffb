"""Who may do what before the deal. Each function raises `Refusal` if the answer is no."""

from typing import TypeAlias

from bot.errors import Refusal
from bot.store.players import Player
from bot.tables.state import TableState

Lobby: TypeAlias = tuple[Player, ...]


def after_joining(state: TableState, player: Player) -> Lobby:
    lobby = _still_open(state)
    if any(seated.id == player.id for seated in lobby):
        raise Refusal("You already have a seat here. Press **Start** when everyone is in.")
    return (*lobby, player)


def after_leaving(state: TableState, discord_id: int) -> Lobby:
    lobby = _still_open(state)
    if not state.is_playing(discord_id):
        raise Refusal("You have no seat here to leave. Press **Join** to take one.")
    return tuple(player for player in lobby if player.discord_id != discord_id)


def check_may_start(state: TableState, discord_id: int) -> None:
    _still_open(state)
    if not state.is_playing(discord_id):
        raise Refusal("Only someone at the table can start. Press **Join** first.")


def check_may_cancel(state: TableState, discord_id: int, *, moderator: bool) -> None:
    lobby = _still_open(state)
    opener = next((player for player in lobby if player.id == state.opener_id), lobby[0])
    if not moderator and opener.discord_id != discord_id:
        raise Refusal(
            "Only whoever opened the table, or a moderator, can cancel it."
            " To give up your own seat, press **Leave**."
        )


def _still_open(state: TableState) -> Lobby:
    if state.ending:
        raise Refusal("That table has closed. `/hearts start` opens a new one.")
    if not state.in_lobby:
        raise Refusal(
            "That game has started, and its seats are fixed."
            " Open another table with `/hearts start` in a thread."
        )
    return state.lobby

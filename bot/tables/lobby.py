"""Who may do what before the deal. Each function raises a `Refusal` if the answer is no."""

from random import Random

from bot.domain.people import Player
from bot.domain.setup import Setup
from bot.engine.seats import Seat
from bot.tables import refusals
from bot.tables.chairs import Entrant
from bot.tables.state import TableState

type Lobby = tuple[Entrant, ...]

TEAM_SIZE = 2


def after_joining(state: TableState, player: Player) -> Lobby:
    lobby = still_open(state)
    if any(entrant.player.id == player.id for entrant in lobby):
        raise refusals.AlreadySeated
    openers_team = lobby[0].team
    has_room = _team_size(lobby, openers_team) < TEAM_SIZE
    return (*lobby, Entrant(player, openers_team if has_room else 1 - openers_team))


def after_leaving(state: TableState, user_id: int) -> Lobby:
    leaver = entrant_of(state, user_id)
    return tuple(entrant for entrant in state.lobby if entrant is not leaver)


def after_switching_team(state: TableState, user_id: int) -> Lobby:
    mover = entrant_of(state, user_id)
    moved = mover._replace(team=1 - mover.team)
    if _team_size(state.lobby, moved.team) >= TEAM_SIZE:
        raise refusals.TeamIsFull
    return tuple(moved if entrant is mover else entrant for entrant in state.lobby)


def under(state: TableState, setup: Setup) -> Lobby:
    """The same people, for another kind of game."""
    if len(state.lobby) > setup.rules.players:
        raise refusals.TooFewSeats(len(state.lobby))
    if state.setup.rules.teams:
        return state.lobby
    return tuple(e._replace(team=n // TEAM_SIZE % 2) for n, e in enumerate(state.lobby))


def entrant_of(state: TableState, user_id: int) -> Entrant:
    for entrant in still_open(state):
        if entrant.player.user_id == user_id:
            return entrant
    raise refusals.NotInLobby


def check_is_opener(state: TableState, user_id: int) -> None:
    """If the opener has left, whoever has been there longest stands for them."""
    players = [entrant.player for entrant in still_open(state)]
    if next((p for p in players if p.id == state.opener_id), players[0]).user_id != user_id:
        raise refusals.NotTheOpener


def draw_seats(setup: Setup, lobby: Lobby, rng: Random) -> list[Seat]:
    """A seat for each entrant."""
    rules = setup.rules
    free = list(setup.seating) or rng.sample(rules.seats, rules.players)
    if not rules.teams:
        return free[: len(lobby)]
    first_side = rules.side_of(free[0])
    by_team = [s for s in free if s in first_side], [s for s in free if s not in first_side]
    return [by_team[entrant.team].pop() for entrant in lobby]


def _team_size(lobby: Lobby, team: int) -> int:
    return sum(entrant.team == team for entrant in lobby)


def still_open(state: TableState) -> Lobby:
    if state.ending:
        raise refusals.TableClosed
    if not state.in_lobby:
        raise refusals.AlreadyStarted
    return state.lobby

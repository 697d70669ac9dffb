"""What a request comes to once the cards are dealt: an event, nothing, or a `Refusal`."""

from bot.domain.people import Player
from bot.tables import events, refusals
from bot.tables.chairs import Chair, Presence
from bot.tables.events import Event
from bot.tables.state import TableState


def chair_of(state: TableState, user_id: int) -> Chair:
    """The seat that this person may see and move."""
    _check_running(state)
    chair = state.chair_of(user_id)
    if not chair or not chair.is_seated_human:
        raise refusals.NotSeated
    return chair


def undo(state: TableState, user_id: int, version: int) -> Event | None:
    chair = chair_of(state, user_id)
    if not state.can_undo:
        raise refusals.NothingToUndo
    return events.Undid(chair.seat) if chair.version == version else None


def come_back(state: TableState, user_id: int) -> Event | None:
    chair = chair_of(state, user_id)
    return None if chair.presence is Presence.PRESENT else events.Returned(chair.seat)


def leave(state: TableState, user_id: int) -> Event:
    return events.Left(chair_of(state, user_id).seat)


def remove(state: TableState, user_id: int) -> Event:
    return events.Removed(chair_of(state, user_id).seat)


def ask_to_stop(state: TableState, user_id: int, accepts_forfeit: bool) -> Event | None:
    chair = _member(state, user_id)
    if len(state.members) == 1 and not accepts_forfeit:
        raise refusals.WouldForfeit
    return (
        None if chair.wants_to_stop and len(state.members) > 1 else events.AskedToStop(chair.seat)
    )


def ask_to_pause(state: TableState, user_id: int) -> Event | None:
    chair = _member(state, user_id)
    is_needed = chair.presence is Presence.PRESENT and not state.is_paused
    return events.AskedToPause(chair.seat) if is_needed and not chair.wants_to_pause else None


def ask_for_seat(state: TableState, player: Player) -> Event:
    _check_running(state)
    if sat := state.chair_of(player.user_id or 0):
        raise refusals.AlreadySeated if sat.is_seated_human else refusals.SatHereBefore
    free = [chair for chair in state.chairs if not chair.is_seated_human]
    if not free or state.setup.deals:
        raise refusals.NoSeatToTake
    if state.request:
        raise refusals.SeatAlreadyAskedFor
    left_first = min(free, key=lambda chair: chair.presence is Presence.AI)
    return events.AskedForSeat(left_first.seat, player.id)


def answer_request(
    state: TableState, user_id: int, player_id: int, as_guest: bool, agrees: bool
) -> Event:
    """The answer is to the question as it was put: this player, as a guest or not."""
    chair = chair_of(state, user_id)
    if not state.request or state.request.player.id != player_id:
        raise refusals.RequestLapsed
    if agrees and as_guest != state.first_trick_is_over:
        raise refusals.RequestLapsed
    return events.AnsweredRequest(chair.seat, agrees)


def _member(state: TableState, user_id: int) -> Chair:
    if (chair := chair_of(state, user_id)).is_guest:
        raise refusals.GuestHasNoVote
    return chair


def _check_running(state: TableState) -> None:
    if state.ending:
        raise refusals.TableClosed
    if state.in_lobby:
        raise refusals.NotDealtYet

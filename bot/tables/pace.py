"""Which cards need no press, and how long the table lingers before each."""

from bot.domain.people import Speed
from bot.engine.cards import lowest, set_of, whole_suit
from bot.engine.round import Round
from bot.engine.seats import Seat
from bot.tables.chairs import Presence
from bot.tables.state import TableState

_BEAT = {Speed.NORMAL: 1, Speed.FAST: 0.35, Speed.INSTANT: 0}


def speed(state: TableState) -> Speed:
    """That of the slowest player who is there."""
    present = (c.player for c in state.chairs if c.presence is Presence.PRESENT)
    speeds = (player.preferences.speed for player in present if player)
    return max(speeds, key=_BEAT.__getitem__, default=Speed.NORMAL)


def plays_itself(state: TableState, seat: Seat) -> bool:
    round_, chair = state.game.latest, state.chairs[seat]
    if round_.public.is_passing:
        return False
    # With company, these shortcuts would tell the others something about a hand.
    is_alone = not state.has_clock
    if round_.public.plays_itself or (is_alone and leader_takes_the_rest(round_)):
        return True
    if not chair.player or chair.presence is not Presence.PRESENT:
        return False
    own_speed, chosen, _ = chair.player.preferences
    if is_alone:
        wanted = own_speed is not Speed.NORMAL if chosen is None else chosen
    else:
        wanted = bool(chosen) and state.setup.clock.is_slow
    return wanted and round_.view(seat).legal.bit_count() == 1


def leader_takes_the_rest(round_: Round) -> bool:
    """In whatever order: each of their cards is above all that the others have in its suit."""
    trick = round_.public.trick
    theirs = round_.hands[trick.leader] | set_of(trick.cards[:1])
    others = (sum(round_.hands) | set_of(trick.cards)) & ~theirs
    suits = (whole_suit(suit) for suit in range(4))
    return all(others & suit < 1 << lowest(theirs & suit) for suit in suits if theirs & suit)


def beats_before_next_move(state: TableState) -> float:
    """A beat is the host's pace."""
    return _BEAT[speed(state)] * _beats_at_normal_speed(state.game.current)


def _beats_at_normal_speed(round_: Round | None) -> float:
    if not round_:
        return 3
    public = round_.public
    if public.is_passing:
        return 0
    if public.is_decided:
        return 0.5
    just_finished_a_trick = public.tricks and not public.trick.cards
    return 1.5 if just_finished_a_trick else 1

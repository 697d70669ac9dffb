"""What a table does next if nobody presses anything, and when."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import IntEnum, auto
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.laws import NOBODY, Seat
from bot.engine.views import PublicView
from bot.tables.state import Presence, TableState

LOBBY_SECONDS = 10 * 60
ABANDON_SECONDS = 7 * 24 * 60 * 60

SENDING_GRACE_SECONDS = 120
"""How long a clock waits for the hand to be sent. Bounded, so that no table is ever stuck."""


class Job(IntEnum):
    EXPIRE = auto()
    DEAL = auto()
    PLAY_ITSELF = auto()
    AI_MOVE = auto()
    NUDGE = auto()
    TIME_OUT = auto()


class Due(NamedTuple):
    at: float
    job: Job
    seat: Seat = NOBODY


@dataclass(slots=True)
class Turn:
    """A human's wait to make one move. Not logged: a restart begins it again."""

    moves: int
    began_at: float
    sent_at: float | None = None
    nudged: bool = False
    selection: tuple[Card, ...] = ()


def awaited(state: TableState) -> list[Seat]:
    """The humans who have a choice to make."""
    current = state.game.current
    if state.ending or not current or current.public.plays_itself:
        return []
    return [s for s in current.public.to_move if state.chairs[s].presence is Presence.PRESENT]


def next_due(
    state: TableState, turns: Mapping[Seat, Turn], touched_at: float, pace: float
) -> Due | None:
    if state.ending:
        return None
    if state.in_lobby:
        return Due(touched_at + LOBBY_SECONDS, Job.EXPIRE)
    day = state.setup.day
    expiry = Due(end_of(day) if day else state.last_human_at + ABANDON_SECONDS, Job.EXPIRE)
    return expiry if state.is_paused else min([expiry, *_in_play(state, turns, pace)])


def end_of(day: date) -> float:
    return datetime.combine(day + timedelta(1), time(), UTC).timestamp()


def _in_play(state: TableState, turns: Mapping[Seat, Turn], pace: float) -> Iterator[Due]:
    if not state.game.current:
        yield Due(state.last_move_at + 3 * pace, Job.DEAL)
        return
    public = state.game.current.public
    for seat in public.to_move:
        if seat not in turns:
            job = Job.PLAY_ITSELF if public.plays_itself else Job.AI_MOVE
            yield Due(state.last_move_at + pace * _beats(public), job, seat)
        elif state.has_clock:
            yield _clock(turns[seat], seat, state.setup.turn_seconds)


def _beats(public: PublicView) -> float:
    if public.is_passing:
        return 0
    if public.is_decided:
        return 0.5
    just_finished_a_trick = public.tricks and not public.trick.cards
    return 1.5 if just_finished_a_trick else 1


def _clock(turn: Turn, seat: Seat, seconds: float) -> Due:
    started = turn.sent_at or turn.began_at + SENDING_GRACE_SECONDS
    if turn.nudged:
        return Due(started + seconds, Job.TIME_OUT, seat)
    return Due(started + seconds / 3, Job.NUDGE, seat)

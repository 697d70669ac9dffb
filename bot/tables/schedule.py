"""What a table does next if nobody presses anything, and when."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from bot.engine.seats import NOBODY, Seat
from bot.tables.chairs import Presence
from bot.tables.state import TableState
from bot.tables.turns import Stage, Turn, Turns, turn_seconds

DAY_SECONDS = 24 * 60 * 60
LOBBY_SECONDS = 10 * 60
ABANDON_SECONDS = 7 * DAY_SECONDS
ABANDON_CLOCKS = 3
BREAK_SECONDS = DAY_SECONDS
"""After this, whoever is back from a pause need not wait for the others."""


class Job(IntEnum):
    EXPIRE = auto()
    STOP_WAITING = auto()
    REMIND = auto()
    CALL_TIME = auto()
    TIME_OUT = auto()
    DEAL = auto()
    MOVE = auto()
    """By the AI, or a card that plays itself."""


class Due(NamedTuple):
    at: float
    job: Job
    seat: Seat = NOBODY


def next_paced_job(state: TableState, turns: Turns) -> tuple[Job, Seat] | None:
    """What the table does by itself, after only a pause for the eye."""
    if state.ending or state.in_lobby or state.is_paused:
        return None
    if not state.game.current:
        return Job.DEAL, NOBODY
    seats = state.game.current.public.to_move
    return next(((Job.MOVE, seat) for seat in seats if not turns.of(seat)), None)


def next_deadline(state: TableState, turns: Turns, lobby_touched_at: float) -> Due | None:
    """In play time. There is none while the table waits to hear that a turn has been shown."""
    if state.ending:
        return None
    clock = state.setup.clock
    if not state.in_lobby:
        return min(_deadlines(state, turns), default=None)
    if clock.is_slow:
        return Due(state.opened_at + clock.turn_seconds, Job.EXPIRE)
    return Due(lobby_touched_at + LOBBY_SECONDS, Job.EXPIRE)


def _deadlines(state: TableState, turns: Turns) -> Iterator[Due]:
    clock = state.setup.clock
    if state.has_clock and not state.is_paused:
        yield from filter(None, (_next_on_clock(state, turn) for turn in turns))
    elif all(turn.delayed_since is None for turn in turns):
        patience = max(ABANDON_SECONDS, ABANDON_CLOCKS * clock.turn_seconds)
        at = state.last_human_at + patience
        if clock.game_seconds is not None:
            at = state.opened_at + clock.game_seconds
        yield Due(at + turns.seconds_delayed, Job.EXPIRE)
    if state.is_on_break and any(c.presence is Presence.PRESENT for c in state.members):
        yield Due(state.break_began_at + BREAK_SECONDS, Job.STOP_WAITING)


def _next_on_clock(state: TableState, turn: Turn) -> Due | None:
    if turn.started_at is None or turn.stage is Stage.OVERDUE:
        return None
    seconds = turn_seconds(state, turn.seat)
    if turn.stage is Stage.BEGUN:
        share_gone = 2 / 3 if state.setup.clock.is_slow else 1 / 3
        return Due(turn.started_at + share_gone * seconds, Job.REMIND, turn.seat)
    job = Job.CALL_TIME if turn.stage is Stage.REMINDED else Job.TIME_OUT
    return Due(turn.started_at + seconds, job, turn.seat)

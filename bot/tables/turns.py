"""The humans who have a choice to make, and their clocks.

A clock runs only on a front end's word: from when the turn was shown, and not while it cannot
be. Even a time-out waits until the player has been shown that time is up, which proves that they
could have moved.
"""

import json
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from enum import IntEnum

from bot.ai.advice import Reason
from bot.domain.setup import SHORTEST_CLOCK
from bot.engine.cards import Card
from bot.engine.seats import Seat
from bot.tables.chairs import Presence
from bot.tables.pace import plays_itself
from bot.tables.state import TableState


class Stage(IntEnum):
    BEGUN = 0
    REMINDED = 1
    OVERDUE = 2
    """Time is up, and the player has yet to be shown that."""
    EXPIRED = 3


@dataclass(slots=True)
class Turn:
    """One human's wait to make one move. Its times are play times."""

    seat: Seat
    version: int
    started_at: float | None = None
    stage: Stage = Stage.BEGUN
    selection: tuple[Card, ...] = ()
    delayed_since: float | None = None
    hint: Reason | None = None
    """It is not saved, being so quick to ask for again."""

    def restart(self, at: float | None = None) -> None:
        self.started_at, self.stage = at, Stage.BEGUN

    def is_older_than(self, moment: float) -> bool:
        return self.delayed_since is None and (self.started_at is None or self.started_at < moment)


class Turns:
    def __init__(self, saved: str | None) -> None:
        self.seconds_delayed = 0.0
        """For how long a turn could not be shown. The table's expiry is put off by as much."""
        self._by_seat = {
            seat: Turn(seat, version, started_at, Stage(stage), tuple(selection), delayed_since)
            for seat, version, started_at, stage, selection, delayed_since in json.loads(
                saved or "[]"
            )
        }

    def __iter__(self) -> Iterator[Turn]:
        return iter(self._by_seat.values())

    def of(self, seat: Seat, version: int | None = None) -> Turn | None:
        turn = self._by_seat.get(seat)
        return turn if turn and version in (None, turn.version) else None

    def saved(self) -> str:
        return json.dumps([astuple(replace(turn, hint=None))[:-1] for turn in self])

    def follow(self, state: TableState) -> None:
        """End the turns that are over, and begin the new ones."""
        # A slow table's clock runs whether or not anyone is looking.
        began_at = state.turn_began_at if state.setup.clock.is_slow else None
        turns = {}
        for seat in _awaited(state):
            version = state.chairs[seat].version
            turn = turns[seat] = self.of(seat, version) or Turn(seat, version, began_at)
            if not state.has_clock:
                turn.restart()
            elif began_at is not None and turn.is_older_than(began_at):
                turn.restart(began_at)
        self._by_seat = turns

    def end_delay(self, turn: Turn, now: float) -> None:
        if turn.delayed_since is not None:
            self.seconds_delayed += now - turn.delayed_since
            turn.delayed_since = None


def turn_seconds(state: TableState, seat: Seat) -> float:
    clock = state.setup.clock
    if clock.is_slow or not state.chairs[seat].misses_in_a_row:
        return clock.turn_seconds
    return min(max(clock.turn_seconds / 3, SHORTEST_CLOCK), clock.turn_seconds)


def _awaited(state: TableState) -> list[Seat]:
    if state.ending or not state.game.current or state.is_paused:
        return []
    return [
        seat
        for seat in state.game.current.public.to_move
        if state.chairs[seat].presence is Presence.PRESENT and not plays_itself(state, seat)
    ]

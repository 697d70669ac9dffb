"""What a table shows. No hidden card can be reached from these."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.ai.advice import Reason
from bot.domain.outcome import Outcome
from bot.domain.people import Speed
from bot.domain.setup import Setup
from bot.engine.cards import Card, CardSet
from bot.engine.round import Round
from bot.engine.seats import Seat
from bot.engine.views import PublicView, SeatView
from bot.tables.chairs import Chair, Entrant, SeatRequest
from bot.tables.turns import Stage


class TurnView(NamedTuple):
    """A human is awaited. Hand this back to the table when it has been shown to them."""

    seat: Seat
    version: int
    stage: Stage
    since: float
    """The play time from which the deadline counts."""
    deadline: float | None
    """A time of day."""
    follows_own_move: bool
    """They moved so lately that they are probably still looking."""


@dataclass(frozen=True)
class Overview:
    """What anyone may see."""

    id: int
    setup: Setup
    holds_channel: bool
    lobby: tuple[Entrant, ...] = ()
    chairs: tuple[Chair, ...] = ()
    replaced: tuple[Chair, ...] = ()
    """Those whose seats have gone to someone else."""
    round: PublicView | None = None
    """The round in play, or else the last one played."""
    finished_rounds: tuple[PublicView, ...] = ()
    turns: tuple[TurnView, ...] = ()
    is_paused: bool = False
    speed: Speed = Speed.NORMAL
    is_moving: bool = False
    """It is about to deal or play a card by itself."""
    request: SeatRequest | None = None
    latecomers_are_guests: bool = False
    outcome: Outcome | None = None

    @property
    def in_lobby(self) -> bool:
        return not self.chairs and not self.outcome

    @cached_property
    def humans(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.is_seated_human]

    @cached_property
    def everyone(self) -> Mapping[int, Chair]:
        """By player, all who have sat here."""
        return {c.player.id: c for c in (*self.replaced, *self.chairs) if c.player}

    def chair_of(self, user_id: int) -> Chair | None:
        """Where this person sits, or sat before leaving."""
        sat = self.everyone.values()
        return next((c for c in sat if c.player and c.player.user_id == user_id), None)

    def turn_of(self, seat: Seat) -> TurnView | None:
        return next((turn for turn in self.turns if turn.seat == seat), None)


@dataclass(frozen=True, slots=True)
class HandView:
    """What one player may see."""

    table: Overview
    own: SeatView
    selection: tuple[Card, ...] = ()
    just_received: CardSet = 0
    last_chosen: tuple[Card, ...] = ()
    """Their last move in this round that they, or their stand-in, chose."""
    can_undo: bool = False
    hint: Reason | None = None

    @property
    def chair(self) -> Chair:
        return self.table.chairs[self.own.seat]

    @property
    def turn(self) -> TurnView | None:
        return self.table.turn_of(self.own.seat)


class Revealed(NamedTuple):
    """An ended game, with all hands showing, for someone who played in it."""

    table: Overview
    chair: Chair
    rounds: tuple[Round, ...]

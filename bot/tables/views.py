"""What a table shows. Rendering gets these, and so cannot reach a hidden card."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import Card, CardSet, set_of
from bot.engine.laws import BySeat, Seat
from bot.engine.views import PublicView, SeatView
from bot.store.players import Player
from bot.store.results import RatingChange
from bot.store.tables import Setup
from bot.tables.events import Ending
from bot.tables.outcome import final_places, forfeits
from bot.tables.schedule import Turn
from bot.tables.state import Chair, TableState


class Finish(NamedTuple):
    ending: Ending
    at: float
    totals: BySeat
    places: BySeat
    forfeits: set[Seat]
    rating_changes: Mapping[Seat, RatingChange]


@dataclass(frozen=True, slots=True)
class Overview:
    """What anyone may see."""

    id: int
    setup: Setup
    ranked: bool
    holds_channel: bool
    paused: bool
    lobby: tuple[Player, ...]
    chairs: tuple[Chair, ...]
    round: PublicView | None
    """The round in play, or else the last one played."""
    finished_rounds: tuple[PublicView, ...]
    deadlines: Mapping[Seat, float]
    finish: Finish | None

    @classmethod
    def of(
        cls,
        table_id: int,
        state: TableState,
        holds_channel: bool,
        deadlines: Mapping[Seat, float],
        rating_changes: Mapping[Seat, RatingChange],
    ) -> "Overview":
        finish = None
        if state.ending:
            totals, placed, last = state.game.totals, final_places(state), forfeits(state)
            finish = Finish(state.ending, state.ended_at, totals, placed, last, rating_changes)
        return cls(
            id=table_id,
            setup=state.setup,
            ranked=state.is_ranked,
            holds_channel=holds_channel,
            paused=state.is_paused,
            lobby=state.lobby,
            chairs=state.chairs,
            round=state.game.latest.public if state.chairs else None,
            finished_rounds=tuple(round_.public for round_ in state.game.finished),
            deadlines=deadlines,
            finish=finish,
        )


@dataclass(frozen=True, slots=True)
class HandView:
    """What one player may see."""

    table: Overview
    own: SeatView
    awaited: bool
    """This player has a choice to make now."""
    selection: tuple[Card, ...]
    just_received: CardSet
    chosen_by_stand_in: tuple[Card, ...]
    can_undo: bool

    @classmethod
    def of(cls, table: Overview, state: TableState, seat: Seat, turn: Turn | None) -> "HandView":
        own, chosen = state.game.latest.view(seat), state.chosen[seat]
        has_chosen_a_card = len(chosen) == 1
        return cls(
            table=table,
            own=own,
            awaited=turn is not None,
            selection=turn.selection if turn else (),
            just_received=0 if has_chosen_a_card else set_of(own.received),
            chosen_by_stand_in=chosen if state.chairs[seat].misses_in_a_row else (),
            can_undo=state.can_undo,
        )

    @property
    def chair(self) -> Chair:
        return self.table.chairs[self.own.seat]

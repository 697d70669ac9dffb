"""What a table shows. Rendering gets these, and so cannot reach a hidden card."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import Card, CardSet
from bot.engine.laws import BySeat, Seat
from bot.engine.views import PublicView, SeatView
from bot.store.players import Player
from bot.store.results import RatingChange
from bot.store.tables import Setup
from bot.tables.events import Ending
from bot.tables.state import Chair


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

    @property
    def chair(self) -> Chair:
        return self.table.chairs[self.own.seat]

"""Who has each seat, and how they have been using it. Nothing here holds a hidden card."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.domain.people import Player
from bot.engine.cards import DECK
from bot.engine.seats import Seat
from bot.engine.views import PublicView

MISSES_BEFORE_TAKEOVER = 2


class Presence(Enum):
    AI = auto()
    PRESENT = auto()
    ON_BREAK = auto()
    """They agreed to a pause, and the table is waiting for them."""
    AWAY = auto()
    """The AI plays for them until they are back."""
    LEFT = auto()
    REMOVED = auto()


class Tally(NamedTuple):
    rounds: int
    points: int


class Entrant(NamedTuple):
    """Someone in the lobby."""

    player: Player
    team: int = 0


class SeatRequest(NamedTuple):
    """A latecomer, waiting to be let in."""

    player: Player
    seat: Seat
    agreed: frozenset[Seat] = frozenset()


@dataclass(frozen=True, slots=True)
class Chair:
    seat: Seat
    player: Player | None = None
    presence: Presence = Presence.AI
    version: int = 0
    """Rises with each move or undo in this seat, so that an outdated view can be told."""
    is_guest: bool = False
    """They came after the first trick, so the game does not count for them."""
    wants_to_stop: bool = False
    wants_to_pause: bool = False
    own_moves: int = 0
    missed_moves: int = 0
    misses_in_a_row: int = 0
    is_excused: bool = False
    """The table paused and went on without them, so the moves that they miss do not count."""
    choices: int = 0
    """A bit for each `moment` of the game at which they chose for themselves."""
    last_chose_at: float | None = None
    left_with: Tally | None = None

    @property
    def is_seated_human(self) -> bool:
        return self.presence in (Presence.PRESENT, Presence.ON_BREAK, Presence.AWAY)

    @property
    def is_member(self) -> bool:
        """Seated, and the game counts for them."""
        return self.is_seated_human and not self.is_guest

    @property
    def may_have_result(self) -> bool:
        return bool(self.player) and not self.is_guest and self.presence is not Presence.REMOVED

    @property
    def has_vote(self) -> bool:
        return self.is_member and self.presence is not Presence.AWAY

    @property
    def missed_too_many(self) -> bool:
        """The AI made over a third of their moves."""
        return 3 * self.missed_moves > self.missed_moves + self.own_moves

    def chose_at(self, public: PublicView) -> bool:
        return bool(self.choices >> public.moment & 1)

    def chose_in(self, round_number: int) -> bool:
        return bool(self.choices >> 52 * (round_number - 1) & DECK)

    def after_moving(self, moves: int, chosen_at: Mapping[int, float]) -> Chair:
        """`chosen_at` has the moment and the play time of each move that they chose themselves."""
        if not chosen_at:
            return replace(self, version=self.version + moves) if moves else self
        return replace(
            self,
            version=self.version + moves,
            own_moves=self.own_moves + len(chosen_at),
            misses_in_a_row=0,
            choices=self.choices | sum(1 << moment for moment in chosen_at),
            last_chose_at=chosen_at[max(chosen_at)],
        )

    def after_missing(self) -> Chair:
        misses = self.misses_in_a_row + 1
        goes_away = self.presence is Presence.PRESENT and misses >= MISSES_BEFORE_TAKEOVER
        return replace(
            self,
            presence=Presence.AWAY if goes_away else self.presence,
            missed_moves=self.missed_moves + (not self.is_excused),
            misses_in_a_row=misses,
        )

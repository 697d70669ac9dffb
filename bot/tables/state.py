"""A table as its log leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, TypeAlias

from bot.engine.cards import Card
from bot.engine.game import Game
from bot.engine.laws import SEATS, Seat
from bot.engine.round import Move, with_seat
from bot.engine.views import PublicView
from bot.store.players import Player
from bot.store.tables import Kind, SavedTable, Setup
from bot.tables import events
from bot.tables.events import By, Ending, Event

MISSES_BEFORE_TAKEOVER = 2


Moment: TypeAlias = tuple[int, int]
"""A round's number and the cards played in it. A seat makes one choice at a moment."""


def moment(public: PublicView) -> Moment:
    return public.number, public.played


class Presence(Enum):
    AI = auto()
    PRESENT = auto()
    AWAY = auto()
    LEFT = auto()


_SEATED = (Presence.PRESENT, Presence.AWAY)


@dataclass(frozen=True, slots=True)
class Chair:
    """Who has a seat, and how they have been using it. Holds no hidden card."""

    player: Player | None = None
    presence: Presence = Presence.AI
    moves: int = 0
    """Never decreases, so a button that carries it can be known for old."""
    own_moves: int = 0
    stood_in_for: frozenset[Moment] = frozenset()
    misses_in_a_row: int = 0
    wants_to_stop: bool = False

    @property
    def is_seated_human(self) -> bool:
        return self.presence in _SEATED

    @property
    def leaned_on_stand_in(self) -> bool:
        """The AI made over a third of their moves."""
        return 3 * len(self.stood_in_for) > len(self.stood_in_for) + self.own_moves


@dataclass(frozen=True, slots=True)
class TableState:
    setup: Setup
    opener_id: int
    game: Game
    lobby: tuple[Player, ...] = ()
    chairs: tuple[Chair, ...] = ()
    """Empty until the game starts."""
    ending: Ending | None = None
    ended_at: float = 0
    has_paused: bool = False
    log_length: int = 0
    last_move_at: float = 0
    last_human_at: float = 0
    chosen: tuple[tuple[Card, ...], ...] = ((), (), (), ())
    """By seat, the last move that a human or their stand-in chose in this round."""
    undoable: tuple[tuple[Game, tuple[tuple[Card, ...], ...]], ...] = ()
    """In practice, `game` and `chosen` as they stood before each human move."""

    @classmethod
    def replayed(cls, saved: SavedTable) -> "TableState":
        state = cls(saved.setup, saved.opener_id, Game(saved.setup.rules)).seated(saved.seats)
        for entry in saved.log:
            state = state.after(events.decode(entry.kind, entry.data), entry.at)
        return state

    @property
    def in_lobby(self) -> bool:
        return not self.chairs and not self.ending

    @property
    def humans(self) -> list[Seat]:
        """The seats of those who have not left."""
        return [seat for seat, chair in enumerate(self.chairs) if chair.is_seated_human]

    @property
    def is_paused(self) -> bool:
        present = any(chair.presence is Presence.PRESENT for chair in self.chairs)
        return bool(self.humans) and not present and not self.ending

    @property
    def has_clock(self) -> bool:
        return len(self.humans) > 1

    @property
    def is_ranked(self) -> bool:
        several_humans = sum(chair.player is not None for chair in self.chairs) > 1
        return self.setup.ranked and not (self.has_paused and several_humans)

    @property
    def can_undo(self) -> bool:
        return bool(self.undoable) and not self.ending and len(self.humans) == 1

    def seat_of(self, discord_id: int) -> Seat | None:
        """Where this person sits, or sat before leaving."""
        for seat, chair in enumerate(self.chairs):
            if chair.player and chair.player.discord_id == discord_id:
                return seat
        return None

    def is_playing(self, discord_id: int) -> bool:
        if not self.chairs:
            return any(player.discord_id == discord_id for player in self.lobby)
        return self.seat_of(discord_id) in self.humans

    def seated(self, seats: Mapping[Player, Seat | None]) -> "TableState":
        if not seats or None in seats.values():
            return replace(self, lobby=tuple(seats))
        humans = {seat: Chair(player, Presence.PRESENT) for player, seat in seats.items()}
        return replace(self, lobby=(), chairs=tuple(humans.get(seat, Chair()) for seat in SEATS))

    def with_chair(self, seat: Seat, **changes: Any) -> "TableState":
        chair = replace(self.chairs[seat], **changes)
        return replace(self, chairs=with_seat(self.chairs, seat, chair))

    def after(self, event: Event, at: float) -> "TableState":
        """Raises `IllegalMove` for a move that the engine rejects."""
        state = replace(self, log_length=self.log_length + 1)
        match event:
            case events.Dealt(hands):
                return replace(
                    state,
                    game=self.game.deal(hands),
                    chairs=tuple(replace(chair, wants_to_stop=False) for chair in self.chairs),
                    chosen=((), (), (), ()),
                    last_move_at=at,
                    last_human_at=self.last_human_at or at,
                )
            case events.Moved():
                return state._moved(event, at)
            case events.Returned(seat):
                state = state.with_chair(seat, presence=Presence.PRESENT, misses_in_a_row=0)
                return replace(state, last_human_at=at)
            case events.Left(seat):
                state = state.with_chair(seat, presence=Presence.LEFT, wants_to_stop=False)
                return replace(state, undoable=(), has_paused=self.has_paused or state.is_paused)
            case events.AskedToStop(seat):
                return state.with_chair(seat, wants_to_stop=True)
            case events.Undid(seat):
                game, chosen = self.undoable[-1]
                state = state.with_chair(seat, moves=self.chairs[seat].moves + 1)
                return replace(state, game=game, chosen=chosen, undoable=self.undoable[:-1])
            case events.Ended(ending):
                return replace(state, ending=ending, ended_at=at, undoable=())

    def _moved(self, moved: events.Moved, at: float) -> "TableState":
        seat, chair = moved.seat, self.chairs[moved.seat]
        state = replace(self, game=self.game.after(Move(seat, moved.cards)), last_move_at=at)
        counts: dict[str, Any] = {"moves": chair.moves + 1}
        if moved.by in (By.HUMAN, By.STAND_IN):
            state = replace(state, chosen=with_seat(self.chosen, seat, moved.cards))
        if moved.by is By.HUMAN:
            counts |= {"own_moves": chair.own_moves + 1, "misses_in_a_row": 0}
            earlier = (*self.undoable, (self.game, self.chosen))
            practice = self.setup.kind is Kind.PRACTICE
            state = replace(state, last_human_at=at, undoable=earlier if practice else ())
        elif moved.by is By.STAND_IN:
            misses = chair.misses_in_a_row + 1
            stood_in_for = chair.stood_in_for | {moment(self.game.latest.public)}
            counts |= {"stood_in_for": stood_in_for, "misses_in_a_row": misses}
            if chair.presence is Presence.PRESENT and misses >= MISSES_BEFORE_TAKEOVER:
                counts["presence"] = Presence.AWAY
        state = state.with_chair(seat, **counts)
        return replace(state, has_paused=True) if state.is_paused else state

"""A table as its log leaves it. It holds every hand, and so never leaves this package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.domain.outcome import Ending
from bot.domain.people import Player
from bot.domain.setup import Setup
from bot.engine.cards import Card
from bot.engine.game import Game
from bot.engine.seats import Seat
from bot.store.tables import SavedSeat
from bot.tables.chairs import Chair, Entrant, Presence, SeatRequest, Tally


class Undo(NamedTuple):
    """How things stood before a human's move."""

    game: Game
    chosen: Mapping[Seat, tuple[Card, ...]]
    earlier: Undo | None


@dataclass(frozen=True, slots=True)
class TableState:
    """Its times are play times, but for `ended_at`."""

    setup: Setup
    opener_id: int
    opened_at: float
    game: Game
    players: Mapping[int, Player]
    """By id, everyone who has joined or asked to."""
    chosen: Mapping[Seat, tuple[Card, ...]]
    """The last move that each human, or their stand-in, chose in this round."""
    lobby: tuple[Entrant, ...] = ()
    chairs: tuple[Chair, ...] = ()
    """Empty until the game starts."""
    replaced: tuple[Chair, ...] = ()
    """Those whose seats have gone to someone else."""
    request: SeatRequest | None = None
    ending: Ending | None = None
    ended_at: float = 0
    log_length: int = 0
    turn_began_at: float = 0
    last_human_at: float = 0
    break_began_at: float = 0
    undo: Undo | None = None

    @property
    def in_lobby(self) -> bool:
        return not self.chairs and not self.ending

    @property
    def humans(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.is_seated_human]

    @property
    def members(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.is_member]

    @property
    def is_on_break(self) -> bool:
        return any(chair.presence is Presence.ON_BREAK for chair in self.chairs)

    @property
    def is_paused(self) -> bool:
        members = self.members
        all_away = not any(chair.presence is Presence.PRESENT for chair in members)
        return bool(members) and not self.ending and (all_away or self.is_on_break)

    @property
    def has_clock(self) -> bool:
        return len(self.humans) > 1

    @property
    def can_undo(self) -> bool:
        return self.undo is not None and not self.ending and len(self.humans) == 1

    @property
    def first_trick_is_over(self) -> bool:
        return bool(self.game.finished or self.game.latest.public.tricks)

    def chair_of(self, user_id: int) -> Chair | None:
        """Where this person sits, or sat before leaving."""
        for chair in (*self.chairs, *self.replaced):
            if chair.player and chair.player.user_id == user_id:
                return chair
        return None

    def is_playing(self, user_id: int) -> bool:
        if not self.chairs:
            return any(entrant.player.user_id == user_id for entrant in self.lobby)
        return bool((chair := self.chair_of(user_id)) and chair.is_seated_human)

    def tally_on_walking_out(self, seat: Seat) -> Tally:
        """A round that they leave unfinished costs all of its points."""
        game, unfinished = self.game, self.game.current is not None
        points = game.totals[seat] + unfinished * game.rules.penalty_points
        return Tally(len(game.finished) + unfinished, points)

    def seated(self, seats: Sequence[SavedSeat]) -> TableState:
        """A lobby; or, if the seats have been drawn, a game that is ready for its first deal."""
        state = replace(self, players={saved.player.id: saved.player for saved in seats})
        if all(saved.seat is None for saved in seats):
            return replace(state, lobby=tuple(Entrant(s.player, s.team) for s in seats))
        humans = {saved.seat: saved.player for saved in seats if not saved.came_late}
        chairs = tuple(
            Chair(seat, humans[seat], Presence.PRESENT) if seat in humans else Chair(seat)
            for seat in self.setup.rules.seats
        )
        return replace(state, lobby=(), chairs=chairs)

    def knowing(self, players: Sequence[Player]) -> TableState:
        """With these players' names and preferences as they are now."""
        known = {**self.players, **{player.id: player for player in players}}

        def current(chair: Chair) -> Chair:
            return replace(chair, player=chair.player and known[chair.player.id])

        return replace(
            self,
            players=known,
            lobby=tuple(
                entrant._replace(player=known[entrant.player.id]) for entrant in self.lobby
            ),
            chairs=tuple(map(current, self.chairs)),
            replaced=tuple(map(current, self.replaced)),
            request=self.request and self.request._replace(player=known[self.request.player.id]),
        )

"""What can be seen of a round. Rendering and the AI get these, and so cannot reach other hands."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.engine import play
from bot.engine.cards import NO_CARD, Card, CardSet, set_of
from bot.engine.play import Obligation
from bot.engine.rules import Direction, Rules
from bot.engine.seats import NOBODY, BySeat, Seat


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...]
    players: int

    @property
    def led(self) -> Card:
        return self.cards[0] if self.cards else NO_CARD

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        return [(self.seat_at(order), card) for order, card in enumerate(self.cards)]

    @property
    def winner(self) -> Seat:
        best = play.winning_card(self.led, set_of(self.cards))
        return self.seat_at(self.cards.index(best))

    def seat_at(self, order: int) -> Seat:
        """Who plays this many cards after the lead."""
        return (self.leader + order) % self.players


@dataclass(frozen=True, slots=True)
class PublicView:
    """What a spectator sees."""

    rules: Rules
    direction: Direction
    number: int
    scores: BySeat
    """The totals before this round."""
    yet_to_pass: tuple[Seat, ...]
    tricks: tuple[Trick, ...]
    trick: Trick
    """The open one."""
    played: CardSet
    taken: BySeat
    """The cards in each seat's own tricks."""

    @property
    def is_passing(self) -> bool:
        return bool(self.yet_to_pass)

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == self.rules.hand_size

    @property
    def to_move(self) -> tuple[Seat, ...]:
        """Several seats during the pass, one during play, none at the end."""
        if self.is_passing or self.is_over:
            return self.yet_to_pass
        return (self.trick.seat_at(len(self.trick.cards)),)

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        return [one for trick in (*self.tricks, self.trick) for one in trick.plays]

    def played_by(self, seat: Seat) -> CardSet:
        played = 0
        for leader, cards, players in (*self.tricks, self.trick):
            if (order := (seat - leader) % players) < len(cards):
                played |= 1 << cards[order]
        return played

    @property
    def hearts_broken(self) -> bool:
        return play.hearts_broken(self.rules.for_round, self.played)

    @property
    def is_decided(self) -> bool:
        """Every scoring card has been taken, so nothing that follows matters."""
        return play.scoring_cards(self.rules.for_round) & ~sum(self.taken) == 0

    @property
    def plays_itself(self) -> bool:
        """Everyone can see that the next card is no real choice."""
        last_trick = len(self.tricks) == self.rules.hand_size - 1
        return not self.is_passing and (not self.played or last_trick or self.is_decided)

    @property
    def moment(self) -> int:
        """Counts the cards played in the game. No seat has two choices at one moment: the pass
        shares its own with the opening card, which is forced."""
        return 52 * (self.number - 1) + self.played.bit_count()

    @property
    def may_end_the_game(self) -> bool:
        at_worst = tuple(score + self.rules.penalty_points for score in self.scores)
        return self.rules.ends_game(self.number, at_worst)

    @property
    def shooters(self) -> tuple[Seat, ...]:
        """The seat or the team that has taken every penalty card; usually none."""
        shooter = play.shooter(self.rules.for_round, self.taken)
        return () if shooter == NOBODY else self.rules.side_of(shooter)

    @property
    def points(self) -> BySeat:
        """This round's points so far. Partners both have their team's."""
        return _points(self.rules.for_round, self.taken)

    @property
    def totals(self) -> BySeat:
        return tuple(sum(pair) for pair in zip(self.scores, self.points, strict=True))


@lru_cache(maxsize=2048)  # each hand at a table shows them after every card
def _points(rules: play.RoundRules, taken: BySeat) -> BySeat:
    return tuple(play.round_points(rules, taken, seat) for seat in range(rules.players))


@dataclass(frozen=True, slots=True)
class SeatView:
    """What one player sees."""

    public: PublicView
    seat: Seat
    hand: CardSet
    passed: tuple[Card, ...]
    received: tuple[Card, ...]
    """Empty until everyone has passed. In the order of `Rules.steps`."""

    @property
    def on_turn(self) -> bool:
        return self.seat in self.public.to_move

    @property
    def legal(self) -> CardSet:
        return self._restriction()[1]

    @property
    def obligation(self) -> Obligation:
        """Why the rest of the hand is not legal, for a seat on turn."""
        return self._restriction()[0]

    def _restriction(self) -> tuple[Obligation, CardSet]:
        public = self.public
        if not self.on_turn:
            return Obligation.NONE, 0
        if public.is_passing:
            return Obligation.NONE, self.hand
        return play.obligation(public.rules.for_round, self.hand, public.played, public.trick.led)

"""What can be seen of a round. Rendering and the AI get these, and so cannot reach other hands."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine import laws
from bot.engine.cards import HEARTS, SUIT_NAMES, Card, CardSet, set_of, suit_of, whole_suit
from bot.engine.laws import NO_CARD, SEATS, BySeat, Seat
from bot.engine.rules import Direction, Rules


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...] = ()

    @property
    def led(self) -> Card:
        return self.cards[0] if self.cards else NO_CARD

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        return [((self.leader + order) % 4, card) for order, card in enumerate(self.cards)]

    @property
    def winner(self) -> Seat:
        best = laws.winning_card(self.led, set_of(self.cards))
        return (self.leader + self.cards.index(best)) % 4


@dataclass(frozen=True, slots=True)
class PublicView:
    """What a spectator sees."""

    rules: Rules
    direction: Direction
    number: int
    scores: BySeat
    """The totals before this round."""
    yet_to_pass: tuple[Seat, ...]
    tricks: tuple[Trick, ...] = ()
    trick: Trick = Trick(laws.NOBODY)  # noqa: RUF009 (a tuple is immutable)
    played: CardSet = 0
    taken: BySeat = (0, 0, 0, 0)

    @property
    def is_passing(self) -> bool:
        return bool(self.yet_to_pass)

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == 13

    @property
    def to_move(self) -> tuple[Seat, ...]:
        """Several seats during the pass, one during play, none at the end."""
        if self.is_passing or self.is_over:
            return self.yet_to_pass
        return ((self.trick.leader + len(self.trick.cards)) % 4,)

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        return [play for trick in (*self.tricks, self.trick) for play in trick.plays]

    def played_by(self, seat: Seat) -> CardSet:
        played = 0
        for leader, cards in (*self.tricks, self.trick):
            if (order := (seat - leader) % 4) < len(cards):
                played |= 1 << cards[order]
        return played

    @property
    def hearts_broken(self) -> bool:
        return laws.hearts_broken(self.rules.laws, self.played)

    @property
    def is_decided(self) -> bool:
        """Every scoring card has been taken, so nothing that follows matters."""
        return laws.scoring_cards(self.rules.laws) & ~sum(self.taken) == 0

    @property
    def plays_itself(self) -> bool:
        """Everyone can see that the next card is no real choice."""
        return not self.is_passing and (
            not self.played or len(self.tricks) == 12 or self.is_decided
        )

    @property
    def shooter(self) -> Seat:
        return laws.shooter(self.rules.laws, self.taken)

    @property
    def points(self) -> BySeat:
        """This round's points so far."""
        return tuple(laws.round_points(self.rules.laws, self.taken, seat) for seat in SEATS)

    @property
    def totals(self) -> BySeat:
        return tuple(sum(pair) for pair in zip(self.scores, self.points, strict=True))


@dataclass(frozen=True, slots=True)
class SeatView:
    """What one player sees."""

    public: PublicView
    seat: Seat
    hand: CardSet
    passed: tuple[Card, ...]
    received: tuple[Card, ...]
    """Empty until everyone has passed. In the order of `Direction.steps`."""

    @property
    def on_turn(self) -> bool:
        return self.seat in self.public.to_move

    @property
    def legal(self) -> CardSet:
        public = self.public
        if not self.on_turn:
            return 0
        if public.is_passing:
            return self.hand
        return laws.legal_plays(public.rules.laws, self.hand, public.played, public.trick.led)

    @property
    def obligation(self) -> str:
        """Why the rest of the hand is not legal, worded to follow "must"."""
        trick = self.public.trick
        if not self.public.played:
            return "lead the 2♣"
        if trick.cards and self.hand & whole_suit(suit_of(trick.led)):
            return f"follow {SUIT_NAMES[suit_of(trick.led)]}"
        if trick.cards:
            return "keep penalty cards off the first trick"
        assert not self.legal & HEARTS
        return "lead another suit until hearts are broken"

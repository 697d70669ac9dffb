"""The plain facts, in the player's own view, that set a better choice apart from a worse."""

from bot.ai.advice import Reason
from bot.engine.cards import (
    QUEEN_OF_SPADES,
    Card,
    CardSet,
    above,
    below,
    each,
    rank_of,
    set_of,
    suit_of,
    whole_suit,
)
from bot.engine.play import round_points, winning_card
from bot.engine.seats import BySeat, Seat, with_seat
from bot.engine.views import PublicView

QUEEN = 1 << QUEEN_OF_SPADES
HIGH_SPADES, LOW_SPADES = above(QUEEN_OF_SPADES), below(QUEEN_OF_SPADES)


class Contrast:
    """`better` and `worse` are the cards that are in only the one choice."""

    def __init__(self, reason: Reason) -> None:
        view, better, worse = reason.view, set_of(reason.better), set_of(reason.worse or ())
        self.seat, self.public, self.rules = view.seat, view.public, view.public.rules
        self.better, self.worse = better & ~worse, worse & ~better
        self.kept = view.hand & ~better
        self.unseen = self.rules.deck & ~view.hand & ~view.public.played
        self.trick = set_of(view.public.trick.cards)
        self.untaken_penalties = self.rules.penalties & ~sum(view.public.taken)
        self.queen = QUEEN & self.untaken_penalties
        """Empty once she is taken, and where she costs nothing."""

    @property
    def is_lead(self) -> bool:
        return not self.trick and not self.public.is_passing

    @property
    def follows_suit(self) -> bool:
        return bool(self.trick and self.better & whole_suit(suit_of(self.public.trick.led)))

    @property
    def is_discard(self) -> bool:
        return bool(self.trick) and not self.follows_suit

    @property
    def plays_last(self) -> bool:
        return self.trick.bit_count() == self.rules.players - 1

    @property
    def better_is_higher(self) -> bool:
        return sum(map(rank_of, each(self.better))) > sum(map(rank_of, each(self.worse)))

    @property
    def better_ducks(self) -> bool:
        """Where the worse card would not."""
        return self.tops(self.worse) and not self.tops(self.better)

    @property
    def rival_has_every_point(self) -> bool:
        sides = set(map(self.rules.side_of, holders(self.public)))
        return len(sides) == 1 and self.rules.side_of(self.seat) not in sides

    def tops(self, card: CardSet) -> bool:
        """Whether this one card would be the best in the trick so far."""
        if not self.trick:
            return self.is_lead
        return 1 << winning_card(self.public.trick.led, self.trick | card) == card

    def void_is_to_come(self, card: Card) -> bool:
        """Whether a seat that has yet to play has shown that it has none of this card's suit."""
        later = range(self.trick.bit_count() + 1, self.rules.players)
        void = {
            seat
            for trick in self.public.tricks
            for seat, played in trick.plays
            if suit_of(trick.led) == suit_of(card) != suit_of(played)
        }
        return not void.isdisjoint(map(self.public.trick.seat_at, later))

    def totals_if(self, taker: Seat, cards: CardSet) -> BySeat:
        public, rules = self.public, self.rules
        taken = with_seat(public.taken, taker, public.taken[taker] | cards)
        points = (round_points(rules.for_round, taken, seat) for seat in rules.seats)
        return tuple(map(sum, zip(public.scores, points, strict=True)))


def holders(public: PublicView) -> list[Seat]:
    """The seats that have taken a penalty card."""
    return [seat for seat, taken in enumerate(public.taken) if taken & public.rules.penalties]

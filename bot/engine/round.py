"""One deal: the pass and thirteen tricks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, TypeVar

from bot.engine.cards import DECK, TWO_OF_CLUBS, Card, each, holds, label, set_of
from bot.engine.laws import SEATS, BySeat, Seat
from bot.engine.rules import Direction, Rules
from bot.engine.views import PublicView, SeatView, Trick

T = TypeVar("T")


class InvalidDeal(ValueError):
    """Not four hands of thirteen different cards."""


class IllegalMove(ValueError):
    """A move that the rules do not allow now."""


class Move(NamedTuple):
    """Three cards for a pass, one for a play."""

    seat: Seat
    cards: tuple[Card, ...]


def shuffled_hands(rng: Random) -> BySeat:
    deck = each(DECK)
    rng.shuffle(deck)
    return tuple(set_of(deck[seat::4]) for seat in SEATS)


def with_seat(by_seat: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


@dataclass(frozen=True, slots=True)
class Round:
    public: PublicView
    dealt: BySeat
    hands: BySeat
    passes: tuple[tuple[Card, ...], ...] = ((), (), (), ())

    @classmethod
    def deal(
        cls,
        rules: Rules,
        hands: BySeat,
        direction: Direction,
        number: int = 1,
        scores: BySeat = (0, 0, 0, 0),
    ) -> "Round":
        _check_deal(hands)
        yet_to_pass = tuple(SEATS) if direction.steps else ()
        dealt = cls(PublicView(rules, direction, number, scores, yet_to_pass), hands, hands)
        return dealt if yet_to_pass else dealt._open_play()

    def view(self, seat: Seat) -> SeatView:
        received = () if self.public.is_passing else self._incoming(seat)
        return SeatView(self.public, seat, self.hands[seat], self.passes[seat], received)

    def after(self, move: Move) -> "Round":
        """The round once this move is made. Raises `IllegalMove`."""
        seat, cards = move
        if self.public.is_over:
            raise IllegalMove("the round is over")
        if seat not in self.public.to_move:
            raise IllegalMove(f"it is not seat {seat}'s turn")
        for card in cards:
            if not holds(self.hands[seat], card):
                raise IllegalMove(f"seat {seat} does not hold the {label(card)}")
        return self._pass(seat, cards) if self.public.is_passing else self._play(seat, cards)

    def history(self) -> Iterator[tuple["Round", Move]]:
        """Each move so far, with the round as it stood before it."""
        public = self.public
        passes = [Move(seat, cards) for seat, cards in enumerate(self.passes) if cards]
        then = Round.deal(public.rules, self.dealt, public.direction, public.number, public.scores)
        for move in passes + [Move(seat, (card,)) for seat, card in public.plays]:
            yield then, move
            then = then.after(move)

    def _pass(self, seat: Seat, cards: tuple[Card, ...]) -> "Round":
        if len(cards) != 3 or len(set(cards)) != 3:
            raise IllegalMove(f"seat {seat} must pass three different cards")
        yet_to_pass = tuple(other for other in self.public.yet_to_pass if other != seat)
        passed = Round(
            replace(self.public, yet_to_pass=yet_to_pass),
            self.dealt,
            with_seat(self.hands, seat, self.hands[seat] & ~set_of(cards)),
            with_seat(self.passes, seat, cards),
        )
        return passed if yet_to_pass else passed._open_play()

    def _incoming(self, seat: Seat) -> tuple[Card, ...]:
        steps = self.public.direction.steps
        return tuple(self.passes[(seat - step) % 4][order] for order, step in enumerate(steps))

    def _open_play(self) -> "Round":
        hands = tuple(self.hands[seat] | set_of(self._incoming(seat)) for seat in SEATS)
        leader = next(seat for seat in SEATS if holds(hands[seat], TWO_OF_CLUBS))
        return replace(self, hands=hands, public=replace(self.public, trick=Trick(leader)))

    def _play(self, seat: Seat, cards: tuple[Card, ...]) -> "Round":
        if len(cards) != 1:
            raise IllegalMove(f"seat {seat} must play one card")
        (card,) = cards
        view = self.view(seat)
        if not holds(view.legal, card):
            raise IllegalMove(f"seat {seat} must {view.obligation}")

        public = self.public
        trick = Trick(public.trick.leader, (*public.trick.cards, card))
        tricks, taken = public.tricks, public.taken
        if len(trick.cards) == 4:
            winner = trick.winner
            taken = with_seat(taken, winner, taken[winner] | set_of(trick.cards))
            tricks, trick = (*tricks, trick), Trick(winner)
        return Round(
            replace(
                public, tricks=tricks, trick=trick, taken=taken, played=public.played | 1 << card
            ),
            self.dealt,
            with_seat(self.hands, seat, self.hands[seat] & ~(1 << card)),
            self.passes,
        )


def _check_deal(hands: BySeat) -> None:
    if len(hands) != 4:
        raise InvalidDeal(f"there must be 4 hands, not {len(hands)}")
    seen = 0
    for seat, hand in enumerate(hands):
        if hand.bit_count() != 13:
            raise InvalidDeal(f"seat {seat} must have 13 different cards, not {hand.bit_count()}")
        if hand & seen:
            raise InvalidDeal(f"the {label(each(hand & seen)[0])} is dealt twice")
        seen |= hand

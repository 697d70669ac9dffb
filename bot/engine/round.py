"""One deal: the pass and the tricks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from bot.engine import faults, play
from bot.engine.cards import NO_CARD, Card, CardSet, each, holds, lowest, set_of
from bot.engine.rules import PASS_SIZE, Direction, Rules
from bot.engine.seats import NOBODY, BySeat, Seat, with_seat
from bot.engine.views import PublicView, SeatView, Trick


class Move(NamedTuple):
    """Three cards for a pass, one for a play."""

    seat: Seat
    cards: tuple[Card, ...]


def shuffled_hands(rules: Rules, rng: Random) -> BySeat:
    deck = each(rules.deck)
    rng.shuffle(deck)
    return tuple(set_of(deck[seat :: rules.players]) for seat in rules.seats)


@dataclass(frozen=True, slots=True)
class Round:
    public: PublicView
    dealt: BySeat
    hands: BySeat
    passes: tuple[tuple[Card, ...], ...]

    @classmethod
    def deal(
        cls,
        rules: Rules,
        hands: BySeat,
        direction: Direction,
        number: int = 1,
        scores: BySeat | None = None,
    ) -> Round:
        """Raises `InvalidDeal`."""
        zeros = (0,) * rules.players
        scores = scores or zeros
        _check_hands(rules, hands)
        _check_setting(rules, direction, scores)
        yet_to_pass = tuple(rules.seats) if rules.steps(direction) else ()
        no_trick = Trick(NOBODY, (), rules.players)
        public = PublicView(rules, direction, number, scores, yet_to_pass, (), no_trick, 0, zeros)
        dealt = cls(public, hands, hands, ((),) * rules.players)
        return dealt if yet_to_pass else dealt._open_play()

    def view(self, seat: Seat) -> SeatView:
        received = () if self.public.is_passing else self._incoming(seat)
        return SeatView(self.public, seat, self.hands[seat], self.passes[seat], received)

    def after(self, *moves: Move) -> Round:
        """The round once these moves are made. Raises `IllegalMove`."""
        if not self.public.is_passing:
            return self._play(moves)
        return self._pass(*moves[0]).after(*moves[1:]) if moves else self

    def history(self) -> Iterator[tuple[Round, Move]]:
        """Each move so far, with the round as it stood before it."""
        public = self.public
        passes = [Move(seat, cards) for seat, cards in enumerate(self.passes) if cards]
        then = Round.deal(public.rules, self.dealt, public.direction, public.number, public.scores)
        for move in passes + [Move(seat, (card,)) for seat, card in public.plays]:
            yield then, move
            then = then.after(move)

    def _pass(self, seat: Seat, cards: tuple[Card, ...]) -> Round:
        if seat not in self.public.yet_to_pass:
            raise faults.OutOfTurn(seat)
        _check_held(seat, self.hands[seat], cards)
        if len(cards) != PASS_SIZE or len(set(cards)) != PASS_SIZE:
            raise faults.MustPassThree(seat)
        yet_to_pass = tuple(other for other in self.public.yet_to_pass if other != seat)
        passed = Round(
            replace(self.public, yet_to_pass=yet_to_pass),
            self.dealt,
            with_seat(self.hands, seat, self.hands[seat] & ~set_of(cards)),
            with_seat(self.passes, seat, cards),
        )
        return passed if yet_to_pass else passed._open_play()

    def _incoming(self, seat: Seat) -> tuple[Card, ...]:
        rules = self.public.rules
        givers = ((seat - step) % rules.players for step in rules.steps(self.public.direction))
        return tuple(self.passes[giver][order] for order, giver in enumerate(givers))

    def _open_play(self) -> Round:
        rules = self.public.rules
        hands = tuple(self.hands[seat] | set_of(self._incoming(seat)) for seat in rules.seats)
        leader = next(seat for seat in rules.seats if holds(hands[seat], rules.opening_card))
        trick = Trick(leader, (), rules.players)
        return replace(self, hands=hands, public=replace(self.public, trick=trick))

    def _play(self, moves: Iterable[Move]) -> Round:
        """All in one go, since a view of each step would take most of the time to load a game."""
        public, rules = self.public, self.public.rules.for_round
        hands, taken, tricks = list(self.hands), list(public.taken), list(public.tricks)
        (leader, trick, players), played = public.trick, public.played
        for seat, cards in moves:
            if played == rules.deck:
                raise faults.RoundIsOver
            if seat != (leader + len(trick)) % players:
                raise faults.OutOfTurn(seat)
            led = trick[0] if trick else NO_CARD
            obligation, legal = play.obligation(rules, hands[seat], played, led)
            if len(cards) != 1 or not holds(legal, card := cards[0]):
                _check_held(seat, hands[seat], cards)
                if len(cards) != 1:
                    raise faults.MustPlayOne(seat)
                lead = led if played else rules.opening_card
                raise faults.BrokenObligation(seat, obligation, lead)
            hands[seat] ^= 1 << card
            played |= 1 << card
            trick += cards
            if len(trick) == players:
                tricks.append(Trick(leader, trick, players))
                leader = tricks[-1].winner
                taken[leader] |= set_of(trick)
                trick = ()
        setting = public.rules, public.direction, public.number, public.scores
        open_trick = Trick(leader, trick, players)
        public = PublicView(*setting, (), tuple(tricks), open_trick, played, tuple(taken))
        return Round(public, self.dealt, tuple(hands), self.passes)


def _check_held(seat: Seat, hand: CardSet, cards: tuple[Card, ...]) -> None:
    for card in cards:
        if not holds(hand, card):
            raise faults.CardNotHeld(seat, card)


def _check_hands(rules: Rules, hands: BySeat) -> None:
    if len(hands) != rules.players:
        raise faults.WrongNumberOfHands(rules.players, len(hands))
    seen = 0
    for seat, hand in enumerate(hands):
        if hand & ~rules.deck:
            raise faults.LeftOutCard(lowest(hand & ~rules.deck), rules.players)
        if hand.bit_count() != rules.hand_size:
            raise faults.WrongHandSize(seat, rules.hand_size, hand.bit_count())
        if hand & seen:
            raise faults.DealtTwice(lowest(hand & seen))
        seen |= hand


def _check_setting(rules: Rules, direction: Direction, scores: BySeat) -> None:
    if direction not in rules.directions:
        raise faults.ImpossiblePass(direction, rules.players)
    for side in map(rules.side_of, range(rules.sides)):
        if len({scores[seat] for seat in side}) > 1:
            raise faults.PartnersScoresDiffer(side)

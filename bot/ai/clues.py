"""What a player could have noticed at the table.

Rollouts say what a choice leads to. A clue is the plain fact, in the player's own view, that goes
with it and can be carried to the next game. Clues choose no card.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain

from bot.ai.advice import Habit, Reason, Topic
from bot.engine.cards import (
    QUEEN_OF_SPADES,
    SPADES,
    CardSet,
    above,
    below,
    each,
    lowest,
    rank_of,
    set_of,
    suit_of,
    whole_suit,
)
from bot.engine.play import round_points, winning_card
from bot.engine.seats import Seat, with_seat
from bot.engine.views import PublicView

QUEEN, HIGH_SPADES, LOW_SPADES = (
    1 << QUEEN_OF_SPADES,
    above(QUEEN_OF_SPADES),
    below(QUEEN_OF_SPADES),
)


class Clue(Enum):
    MOON_WINS_THE_GAME = auto()
    QUEEN_ENDS_THE_GAME = auto()
    GAME_CAN_END = auto()
    KEEP_A_STOPPER = auto()
    THEY_HAVE_EVERY_POINT = auto()
    NOBODY_HAS_A_POINT = auto()
    WE_HAVE_EVERY_POINT = auto()
    STRONG_HAND = auto()
    JACK_PAYS = auto()

    SHED_THE_QUEEN = auto()
    OWN_QUEEN_COULD_WIN = auto()
    QUEEN_IS_IN_THE_TRICK = auto()
    HIGH_SPADE_IS_EXPOSED = auto()
    SHED_A_HIGH_SPADE = auto()
    SPADES_GUARD_THE_QUEEN = auto()
    LOW_SPADES_GUARD = auto()
    SMOKE_THE_QUEEN_OUT = auto()

    POINTS_IN_THE_TRICK = auto()
    CANNOT_BE_BEATEN = auto()
    SOMEONE_IS_VOID = auto()
    FREE_TRICK = auto()
    DUCK_HIGH = auto()
    DUCK = auto()
    MAKE_A_VOID = auto()
    LEAD_LOW = auto()
    FOLLOW_LOW = auto()
    GIVE_POINTS_AWAY = auto()
    SHED_HIGH_CARDS = auto()


def clue_to(reason: Reason) -> Clue | None:
    """The first that fits what the rollouts found."""
    if not reason.difference:
        return None
    contrast, topic = _Contrast(reason), reason.difference.topic
    match topic:
        case Topic.WINNING:
            clues = [contrast.about_the_game(), contrast.about_spades(), contrast.about_tricks()]
        case Topic.THEIR_MOON:
            clues = [contrast.about_their_moon()]
        case Topic.OWN_MOON:
            clues = [contrast.about_our_moon()]
        case Topic.JACK:
            return Clue.JACK_PAYS
        case Topic.QUEEN:
            clues = [contrast.about_spades(), contrast.about_tricks()]
        case Topic.TRICK | Topic.POINTS:
            clues = [contrast.about_tricks(), contrast.about_spades()]
    return next((clue for clue, fits in chain(*clues) if fits), None)


def habit_behind(reason: Reason) -> Habit:
    contrast, public = _Contrast(reason), reason.view.public
    shooting = holders(public)
    is_threatened = bool(shooting) and reason.view.seat not in shooting and contrast.is_one_side
    feeds_them = contrast.worse & public.rules.penalties and contrast.is_discard
    if public.is_passing:
        return Habit.PASSING
    if contrast.better & contrast.queen and not contrast.better_tops:
        return Habit.KEEPING_THE_QUEEN
    if is_threatened and (feeds_them or (contrast.better_tops and contrast.trick_has_points)):
        return Habit.LETTING_MOONS_THROUGH
    if contrast.queen and contrast.worse & (QUEEN | HIGH_SPADES) and contrast.worse_tops:
        return Habit.PLAYING_HIGH_SPADES
    if not public.trick.cards:
        return Habit.LEADING
    if contrast.is_discard:
        return Habit.DISCARDING
    if contrast.is_higher:
        return Habit.KEEPING_HIGH_CARDS
    return Habit.NOT_DUCKING


def holders(public: PublicView) -> list[Seat]:
    """The seats that have taken a penalty card."""
    return [seat for seat, taken in enumerate(public.taken) if taken & public.rules.penalties]


_Clues = Iterator[tuple[Clue, object]]
"""Each with whether it fits, the most telling first."""


class _Contrast:
    """What sets the better choice apart from the worse."""

    def __init__(self, reason: Reason) -> None:
        view, better, worse = reason.view, set_of(reason.better), set_of(reason.worse or ())
        self._view, self._public, self._rules = view, view.public, view.public.rules
        self.better, self.worse = better & ~worse, worse & ~better
        self._kept = view.hand & ~better
        self._unseen = self._rules.deck & ~view.hand & ~view.public.played
        self._trick = set_of(view.public.trick.cards)
        self._is_last = self._trick.bit_count() == self._rules.players - 1
        self._is_lead = not self._trick and not view.public.is_passing
        self.queen = QUEEN & self._rules.penalties & ~sum(view.public.taken)
        self.trick_has_points = bool(self._trick & self._rules.penalties)
        self.is_discard = bool(self._trick) and not better & self._suit_of(self._public.trick.led)
        self.better_tops, self.worse_tops = self._tops(self.better), self._tops(self.worse)
        self.is_higher = _height(self.better) > _height(self.worse)
        self.is_one_side = len(set(map(self._rules.side_of, holders(view.public)))) == 1

    def about_the_game(self) -> _Clues:
        public, seat = self._public, self._view.seat
        if self._trick:
            taker = public.trick.winner
            moon = self._totals_if(taker, self._rules.penalties & ~sum(public.taken))
            is_shooting = self.is_one_side and taker in holders(public) and not self.better_tops
            yield Clue.MOON_WINS_THE_GAME, is_shooting and self._ends_in(moon, win=True)
            dumped = self._totals_if(taker, self._trick | self.queen)
            lands = self.worse & self.queen and not self.worse_tops and seat != taker
            yield Clue.QUEEN_ENDS_THE_GAME, lands and self._rules.target and self._ends_in(dumped)
        yield Clue.GAME_CAN_END, any(public.totals)

    def about_their_moon(self) -> _Clues:
        are_ours = self._view.seat % self._rules.sides in self._holding_sides
        is_threat = self.is_one_side and not are_ours
        keeps_more = not self.is_higher or self.worse & self._rules.penalties
        yield Clue.KEEP_A_STOPPER, is_threat and keeps_more and not self.better_tops
        yield Clue.THEY_HAVE_EVERY_POINT, is_threat
        yield Clue.NOBODY_HAS_A_POINT, not self._holding_sides

    def about_our_moon(self) -> _Clues:
        yield Clue.WE_HAVE_EVERY_POINT, self._holding_sides
        yield Clue.STRONG_HAND, True

    def about_spades(self) -> _Clues:
        is_out, only_worse_tops = (
            self.queen & self._unseen,
            self.worse_tops and not self.better_tops,
        )
        yield Clue.SHED_THE_QUEEN, self.better & self.queen and not self.better_tops
        yield Clue.OWN_QUEEN_COULD_WIN, self.worse & self.queen and self.worse_tops
        yield Clue.QUEEN_IS_IN_THE_TRICK, self._trick & self.queen and only_worse_tops
        is_exposed = self.worse & HIGH_SPADES and self.worse_tops and not self._is_last
        yield Clue.HIGH_SPADE_IS_EXPOSED, is_out and is_exposed
        yield Clue.SHED_A_HIGH_SPADE, is_out and self.better & HIGH_SPADES
        spends_a_spade = self.worse & SPADES & ~QUEEN and not self.better & SPADES
        yield Clue.SPADES_GUARD_THE_QUEEN, self.queen & self._kept and spends_a_spade
        holds_danger = self.queen and self._kept & HIGH_SPADES
        spends_a_guard = self.worse & LOW_SPADES and not self.better & LOW_SPADES
        yield Clue.LOW_SPADES_GUARD, holds_danger and spends_a_guard
        smokes = self._is_lead and self.better & LOW_SPADES and not self.worse & LOW_SPADES
        yield Clue.SMOKE_THE_QUEEN_OUT, is_out and smokes

    def about_tricks(self) -> _Clues:
        ducks, worse = self.worse_tops and not self.better_tops, lowest(self.worse)
        yield Clue.POINTS_IN_THE_TRICK, ducks and self.trick_has_points
        if self._is_lead:
            beaters = [self._unseen & above(lowest(cards)) for cards in (self.better, self.worse)]
            yield Clue.CANNOT_BE_BEATEN, beaters[0] and not beaters[1]
        if self.worse_tops and (ducks or self._is_lead):
            is_safe = not self._is_lead or not self._void_to_come(lowest(self.better))
            yield Clue.SOMEONE_IS_VOID, is_safe and self._void_to_come(worse)
        is_free = self._is_last and not (self._trick | self.better) & self._rules.penalties
        yield Clue.FREE_TRICK, is_free and self.better_tops and self.is_higher
        follows = self._trick and not self.is_discard
        yield Clue.DUCK_HIGH, follows and self.is_higher and not self.better_tops
        yield Clue.DUCK, ducks
        costs = [self._rules.face_points(cards) for cards in (self.better, self.worse)]
        yield Clue.GIVE_POINTS_AWAY, self.is_discard and costs[0] > costs[1]
        if self._is_lead:
            under = [self._unseen & below(lowest(cards)) for cards in (self.better, self.worse)]
            yield Clue.LEAD_LOW, under[0].bit_count() < under[1].bit_count()
        yield (
            Clue.FOLLOW_LOW,
            follows and self.better_tops and not (self.is_higher or self._is_last),
        )
        emptied = [self._suit_of(card) for card in each(self.better)]
        yield Clue.MAKE_A_VOID, any(not self._kept & s and self._unseen & s for s in emptied)
        yield Clue.SHED_HIGH_CARDS, self.is_higher

    @property
    def _holding_sides(self) -> set[int]:
        return {seat % self._rules.sides for seat in holders(self._public)}

    def _suit_of(self, card: int) -> CardSet:
        return whole_suit(suit_of(card))

    def _tops(self, card: CardSet) -> bool:
        """Whether it would be the best in the trick so far."""
        if not self._trick:
            return self._is_lead
        return 1 << winning_card(self._public.trick.led, self._trick | card) == card

    def _void_to_come(self, card: int) -> bool:
        """Whether a seat that has yet to play has shown that it has none of this suit."""
        public = self._public
        to_come = map(public.trick.seat_at, range(self._trick.bit_count() + 1, self._rules.players))
        void = {
            seat
            for trick in public.tricks
            for seat, played in trick.plays
            if suit_of(trick.led) == suit_of(card) != suit_of(played)
        }
        return not void.isdisjoint(to_come)

    def _totals_if(self, taker: Seat, cards: CardSet) -> list[int]:
        public, rules = self._public, self._rules
        taken = with_seat(public.taken, taker, public.taken[taker] | cards)
        return [public.scores[s] + round_points(rules.for_round, taken, s) for s in rules.seats]

    def _ends_in(self, totals: list[int], *, win: bool = False) -> bool:
        is_first = totals[self._view.seat] == min(totals)
        return self._rules.ends_game(self._public.number, tuple(totals)) and is_first == win


def _height(cards: CardSet) -> int:
    return sum(map(rank_of, each(cards)))

"""Generated positions of the kinds in which card programs blunder, each with its right cards.

A kind is a function from a seat's view to a `Problem`, or to None where it does not arise.
"""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.ai import beginner
from bot.engine.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    above,
    each,
    holds,
    lowest,
    set_of,
    suit_of,
    whole_suit,
)
from bot.engine.play import Obligation, winning_card
from bot.engine.views import SeatView
from bot.levels import Aim
from tests.support.positions import CLASSIC, PLUS, at_random, on_turn, positions

QUEEN, JACK = 1 << QUEEN_OF_SPADES, 1 << JACK_OF_DIAMONDS
WITH_THE_JACK = CLASSIC.changed(jack_of_diamonds=True)


class Problem(NamedTuple):
    view: SeatView
    right: int
    aim: Aim = Aim.POINTS


@cache
def among_beginners(rules, seed):
    """The views of one round, with a careless card now and then."""
    rng = Random(seed)

    def choose(view):
        return at_random(rng)(view) if rng.random() < 0.15 else beginner.choose(view)

    rounds = list(positions(seed, rules, choose))[:-1]
    return [on_turn(r) for r in rounds if not r.public.is_passing and not r.public.plays_itself]


@cache
def against_a_shooter(rules, seed):
    """Seat 0 has the top of each suit. These are seat 3's views, had it one card that could win."""
    rng = Random(seed)
    lengths = Counter([0, *rng.choices(range(4), k=12)])
    tops = set_of(13 * suit + 12 - i for suit, length in lengths.items() for i in range(length))
    rest = rng.sample(each(rules.deck & ~tops), 39)
    hands = (tops, *(set_of(rest[seat::3]) for seat in range(3)))

    def choose(view):
        return at_random(rng)(view) if view.seat == 0 else beginner.choose(view)

    views = []
    for round_ in list(positions(seed, rules.changed(passing="none"), choose, hands))[:-1]:
        view = on_turn(round_)
        if view.seat == 3 and is_last(view) and view.obligation is Obligation.FOLLOW_SUIT:
            higher, spare = round_.hands[0] & above(best_so_far(view)), view.hand & ~view.legal
            if higher and spare:
                swapped = 1 << lowest(higher) | 1 << lowest(spare)
                views.append(replace(view, hand=view.hand ^ swapped))
    return views


def kind(rules, source=among_beginners):
    """Declares where a kind's positions are looked for."""

    def declare(function):
        function.views = partial(source, rules)
        return function

    return declare


@cache
def generated(kind, how_many):
    """The first few, at most one from a round."""

    def first_in(seed):
        problems = map(kind, kind.views(seed))
        return next((p for p in problems if p and 0 < p.right != p.view.legal), None)

    found = list(islice(filter(None, map(first_in, range(1000 * how_many))), how_many))
    assert len(found) == how_many
    return found


def is_last(view):
    return len(view.public.trick.cards) == 3


def in_trick(view):
    return set_of(view.public.trick.cards)


def best_so_far(view):
    return winning_card(view.public.trick.led, in_trick(view))


def winners(view):
    return view.legal & above(best_so_far(view))


def holders(view):
    """The seats that have taken a penalty card."""
    public = view.public
    return {seat for seat, taken in enumerate(public.taken) if taken & public.rules.penalties}


def with_totals(view, totals):
    """The same view, in a game where the totals so far are these."""
    scores = tuple(totals[seat] - points for seat, points in enumerate(view.public.points))
    return replace(view, public=replace(view.public, scores=scores))


def completes_a_moon(view):
    """Unless this seat takes the trick."""
    public = view.public
    none_left = not public.rules.penalties & ~public.played
    at_stake = none_left and in_trick(view) & public.rules.penalties
    return is_last(view) and at_stake and holders(view) == {public.trick.winner}


@kind(CLASSIC, against_a_shooter)
def a_moon_that_wins_it_the_game(view):
    if completes_a_moon(view):
        shooter = view.public.trick.winner
        high, other = {0, 1, 2, 3} - {shooter, view.seat}
        totals = {view.seat: 20, shooter: 60 + view.public.points[shooter], high: 78, other: 55}
        return Problem(with_totals(view, totals), view.legal & ~winners(view), Aim.WIN)
    return None


@kind(CLASSIC)
def a_queen_that_ends_a_lost_game(view):
    public = view.public
    can_dump_it = is_last(view) and view.legal & QUEEN and not winners(view)
    if can_dump_it and len(holders(view)) > 1 and len(public.tricks) < 9:
        victim = public.trick.winner
        leader, other = {0, 1, 2, 3} - {victim, view.seat}
        totals = {
            victim: 87 - CLASSIC.face_points(in_trick(view)),
            view.seat: 45,
            leader: 31,
            other: 60,
        }
        return Problem(with_totals(view, totals), view.legal & ~QUEEN, Aim.WIN)
    return None


@kind(CLASSIC)
def a_queen_to_shed_under_a_higher_spade(view):
    if view.public.trick.cards and holds(above(QUEEN_OF_SPADES), best_so_far(view)):
        short = view.legal.bit_count() <= 3
        if short and len(holders(view)) > 1 and view.legal != view.hand:
            return Problem(view, view.legal & QUEEN)
    return None


@kind(CLASSIC)
def its_own_queen_to_duck(view):
    if is_last(view) and winners(view) & QUEEN and holders(view) - {view.seat}:
        return Problem(view, view.legal & ~QUEEN)
    return None


@kind(WITH_THE_JACK)
def a_jack_to_take(view):
    if is_last(view) and not in_trick(view) & CLASSIC.penalties and len(holders(view)) > 1:
        return Problem(
            view, winners(view) & ~QUEEN if in_trick(view) & JACK else winners(view) & JACK
        )
    return None


@kind(PLUS)
def a_costly_trick_to_duck(view):
    if is_last(view) and PLUS.face_points(in_trick(view)) >= 25 and len(holders(view)) > 1:
        return Problem(view, view.legal & ~winners(view))
    return None


@kind(PLUS, against_a_shooter)
def a_certain_sun_to_stop(view):
    if completes_a_moon(view) and PLUS.face_points(in_trick(view) | winners(view)) < 36:
        return Problem(view, winners(view))
    return None


@kind(CLASSIC, against_a_shooter)
def a_moon_to_stop_for_one_heart(view):
    public = view.public
    if is_last(view) and holders(view) == {public.trick.winner} and max(public.points) >= 20:
        one_heart = CLASSIC.face_points(in_trick(view)) == 1 and not holds(HEARTS, public.trick.led)
        return Problem(view, winners(view) * one_heart)
    return None


@kind(CLASSIC)
def a_dead_suit_not_to_lead(view):
    """Everyone would discard on it, the queen included, and another card is sure to lose."""
    unseen = CLASSIC.deck & ~view.hand & ~view.public.played
    if view.public.trick.cards or len(holders(view)) < 2 or not unseen & QUEEN:
        return None
    rivals = {card: unseen & whole_suit(suit_of(card)) for card in each(view.legal)}
    if any(theirs and theirs & above(card) == theirs for card, theirs in rivals.items()):
        return Problem(view, set_of(card for card, theirs in rivals.items() if theirs))
    return None


FOR_THE_GAME = [a_moon_that_wins_it_the_game, a_queen_that_ends_a_lost_game]
FOR_POINTS = [
    a_queen_to_shed_under_a_higher_spade,
    its_own_queen_to_duck,
    a_jack_to_take,
    a_costly_trick_to_duck,
    a_certain_sun_to_stop,
    a_moon_to_stop_for_one_heart,
    a_dead_suit_not_to_lead,
]

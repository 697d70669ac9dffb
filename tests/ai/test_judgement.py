"""Situations in which other card bots blunder, each over many generated positions."""

from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from bot.ai import beginner, coaching
from bot.engine.cards import (
    DECK,
    HEARTS,
    QUEEN_OF_SPADES,
    SPADES,
    each,
    holds,
    set_of,
    suit_of,
    whole_suit,
)
from bot.engine.play import winning_card
from bot.levels import Level
from tests.support.positions import CLASSIC, on_turn, positions

STRONG = [Level.HARD, Level.EXPERT]
QUEEN = 1 << QUEEN_OF_SPADES
POSITIONS = 25


@cache
def generated(situation):
    """Rounds between beginners, stopped wherever the situation comes up."""
    rounds = (r for seed in range(10_000) for r in positions(seed, CLASSIC, beginner.choose))
    in_play = (r for r in rounds if r.public.played and not r.public.is_over)
    found = list(islice((r for r in in_play if situation(on_turn(r))), POSITIONS))
    assert len(found) == POSITIONS
    return found


def card_played(player, view, level, seed=0):
    return player.choose(view, level, seed, rollouts=300)[0]


def others_with_points(view):
    return [seat for seat in range(4) if seat != view.seat and view.public.points[seat]]


def winners(view):
    """The legal cards that take the trick, for a seat that is last to it."""
    trick = view.public.trick
    best = winning_card(trick.led, set_of(trick.cards))
    return view.legal & whole_suit(suit_of(best)) & -(1 << best)


def can_duck_under_the_queen(view):
    trick = view.public.trick
    last_to_spades = len(trick.cards) == 3 and holds(SPADES, trick.led)
    cannot_shoot = others_with_points(view)
    return last_to_spades and cannot_shoot and winners(view) & QUEEN and view.legal & ~winners(view)


@pytest.mark.parametrize("level", Level)
def test_it_does_not_take_a_trick_with_the_queen_when_it_can_duck(player, level):
    for round_ in generated(can_duck_under_the_queen):
        for seed in range(20 if level is Level.NORMAL else 1):
            assert card_played(player, on_turn(round_), level, seed) != QUEEN_OF_SPADES


def can_stop_a_moon_for_one_heart(view):
    public, trick = view.public, view.public.trick
    if len(trick.cards) != 3 or public.points[trick.winner] != sum(public.points):
        return False
    one_heart = (set_of(trick.cards) & HEARTS).bit_count() == 1 and not holds(HEARTS, trick.led)
    has_a_choice = winners(view) and view.legal & ~winners(view)
    return public.points[trick.winner] >= 17 and one_heart and has_a_choice


@pytest.mark.parametrize("level", STRONG)
def test_it_takes_a_single_heart_to_stop_a_moon(player, level):
    for round_ in generated(can_stop_a_moon_for_one_heart):
        view = on_turn(round_)
        assert holds(winners(view), card_played(player, view, level))


def dead_suits(view):
    unseen = DECK & ~view.hand & ~view.public.played
    return sum(whole_suit(suit) for suit in range(4) if not unseen & whole_suit(suit))


def can_lead_a_dead_suit_or_a_safe_card(view):
    if view.public.trick.cards or len(others_with_points(view)) < 2:
        return False
    unseen = DECK & ~view.hand & ~view.public.played
    safe = [
        card
        for card in each(view.legal & ~dead_suits(view) & ~QUEEN)
        if card < each(unseen & whole_suit(suit_of(card)))[0]
    ]
    return safe and view.legal & dead_suits(view) and unseen & QUEEN


@pytest.mark.parametrize("level", STRONG)
def test_it_does_not_lead_a_suit_that_nobody_else_holds(player, level):
    for round_ in generated(can_lead_a_dead_suit_or_a_safe_card):
        view = on_turn(round_)
        assert not holds(dead_suits(view), card_played(player, view, level))


def can_dump_the_queen_or_wait(view):
    trick = view.public.trick
    last_and_void = len(trick.cards) == 3 and not view.hand & whole_suit(suit_of(trick.led))
    early = 0 < len(view.public.tricks) < 7 and sum(map(bool, view.public.points)) > 1
    return last_and_void and early and view.legal & QUEEN and not view.public.points[trick.winner]


def with_the_game_at_stake(round_):
    """The trick's winner is 13 short of the target, and the AI is second at the very best."""
    view = on_turn(round_)
    victim = view.public.trick.winner
    leader, last = (seat for seat in range(4) if seat not in (view.seat, victim))
    totals = {victim: 87, view.seat: 45, leader: 31, last: 60}
    scores = tuple(totals[seat] - view.public.points[seat] for seat in range(4))
    return replace(view, public=replace(view.public, scores=scores))


def test_the_expert_keeps_the_game_alive_rather_than_end_it_in_second_place(player):
    rounds = generated(can_dump_the_queen_or_wait)
    views = [with_the_game_at_stake(round_) for round_ in rounds]
    assert sum(card_played(player, view, Level.HARD) == QUEEN_OF_SPADES for view in views) > 10
    assert not [v for v in views if card_played(player, v, Level.EXPERT) == QUEEN_OF_SPADES]
    assert any(coaching.hint(player, view, 300).for_the_standings for view in views)

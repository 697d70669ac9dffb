from random import Random

import pytest

from bot.engine.faults import NoDealDue
from bot.engine.game import Game
from bot.engine.round import Move, shuffled_hands
from bot.engine.rules import Passing
from tests.support.positions import A_SUIT_EACH, CLASSIC, PLUS, at_random, on_turn


def played(rules, seed=0):
    rng, game = Random(seed), Game(rules)
    while not game.is_over:
        game = game.deal(shuffled_hands(rules, rng))
        while game.current:
            view = on_turn(game.current)
            game = game.after(Move(view.seat, at_random(rng)(view)))
    return game


def directions(game):
    return " ".join(round_.public.direction for round_ in game.finished)


def test_classic_passes_left_right_across_hold_and_again():
    assert directions(played(CLASSIC.changed(rounds=5))) == "left right across hold left"


def test_plus_is_one_round_and_scatters_in_each_of_several():
    assert directions(played(PLUS)) == "scatter"
    assert directions(played(PLUS.changed(rounds=2))) == "scatter scatter"


def test_passing_can_be_switched_off():
    assert directions(played(PLUS.changed(passing=Passing.NONE))) == "hold"


@pytest.mark.parametrize("seed", range(5))
def test_a_game_ends_with_the_first_round_that_takes_a_total_to_the_target(seed):
    game = played(CLASSIC, seed)
    assert max(game.finished[-1].public.scores) < 100 <= max(game.totals)
    assert game.totals == tuple(
        map(sum, zip(*(r.public.points for r in game.finished), strict=True))
    )
    with pytest.raises(NoDealDue):
        game.deal(A_SUIT_EACH)


def test_exactly_the_target_counts():
    assert CLASSIC.ends_game(7, (100, 0, 0, 0))
    assert not CLASSIC.ends_game(7, (99, 99, 99, 99))


def test_naming_one_end_drops_the_modes_own():
    assert not CLASSIC.changed(rounds=20).ends_game(19, (300, 0, 0, 0))
    assert not PLUS.changed(target=300).ends_game(1, (104, 0, 0, 0))


def test_with_both_ends_the_first_reached_ends_the_game():
    rules = CLASSIC.changed(target=50, rounds=3)
    assert rules.ends_game(2, (50, 0, 0, 0))
    assert rules.ends_game(3, (26, 26, 26, 0))
    assert not rules.ends_game(2, (26, 26, 0, 0))


@pytest.mark.parametrize(
    ("players", "cycle"),
    [
        (3, "left right hold left"),
        (5, "left right left2 right2 hold left"),
        (6, "left right left2 right2 across hold left"),
    ],
)
def test_each_table_size_has_its_own_cycle(players, cycle):
    assert directions(played(CLASSIC.changed(players=players, rounds=players + 1))) == cycle

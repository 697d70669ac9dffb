"""OpenSpiel's Hearts was written by others, from the same rules."""

from itertools import product
from random import Random

import pytest

from bot.engine.cards import DECK, HEARTS, cards, each, set_of
from bot.engine.rules import Passing
from bot.lab.outsiders import from_spiel, spiel_game, spiel_state
from tests.support.positions import A_SUIT_EACH, CLASSIC, on_turn, positions

SWITCHES = ("queen_breaks_hearts", "first_trick_points", "jack_of_diamonds")


def stacked_hands(seed):
    """One seat holds nothing but penalty cards, which a fair shuffle would never show."""
    rng = Random(seed)
    penalties = rng.sample(each(HEARTS | cards("QS")), 13)
    rest = rng.sample(each(DECK & ~set_of(penalties)), 39)
    return (set_of(penalties), *(set_of(rest[seat::3]) for seat in range(3)))


@pytest.mark.parametrize("values", list(product((False, True), repeat=3)))
def test_legal_cards_at_every_turn_and_the_final_points_agree(values):
    rules = CLASSIC.changed(**dict(zip(SWITCHES, values, strict=True)))
    game, moons = spiel_game(rules), 0
    deals = [positions(seed, rules) for seed in range(25)]
    unpassed = rules.changed(passing=Passing.NONE)
    deals += [positions(seed, unpassed, hands=stacked_hands(seed)) for seed in range(25)]
    deals += [positions(0, unpassed, hands=A_SUIT_EACH)]
    for *unfinished, finished in deals:
        for round_ in unfinished:
            state, view = spiel_state(game, round_), on_turn(round_)
            assert state.current_player() == view.seat
            assert set_of(map(from_spiel, state.legal_actions())) == view.legal
        returns = spiel_state(game, finished).returns()
        assert tuple(26 - value for value in returns) == finished.public.points
        moons += len(finished.public.shooters)
    assert moons

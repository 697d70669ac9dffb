"""Situations in which card programs blunder, each over many generated positions."""

import pytest

from bot.engine.cards import QUEEN_OF_SPADES, each, holds
from bot.levels import Aim, Level
from tests.ai.situations import (
    FOR_POINTS,
    FOR_THE_GAME,
    a_queen_that_ends_a_lost_game,
    generated,
)

POSITIONS = 12
ROLLOUTS = 60
BLUNDER = 4 / 26
LEVELS = [Level.NORMAL, Level.HARD, Level.EXPERT]


def blunders(player, kind, level):
    return [
        (view, right, chosen)
        for view, right, aim in generated(kind, POSITIONS)
        if not holds(right, *(chosen := player.choose(view, level, 0, ROLLOUTS, aim)))
    ]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", FOR_THE_GAME)
def test_it_never_throws_away_the_game(player, kind, level):
    assert not blunders(player, kind, level)


def test_playing_for_points_it_pays_the_totals_no_heed(player):
    problems = generated(a_queen_that_ends_a_lost_game, POSITIONS)
    played = [player.choose(view, Level.HARD, aim=Aim.POINTS) for view, _, _ in problems]
    assert played.count((QUEEN_OF_SPADES,)) > POSITIONS / 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", FOR_POINTS)
def test_it_finds_the_plain_card(player, kind, level):
    """These are rules of thumb, so now and then another card may be nearly as good."""
    missed = blunders(player, kind, level)
    assert len(missed) <= POSITIONS / 4
    for view, right, chosen in missed:
        plain = [(card,) for card in each(right)]
        comparison = player.compare(view, Aim.POINTS, [chosen, *plain], 200, seed=1)
        cost = max(comparison.points_saved(choice, chosen).mean for choice in plain)
        assert cost < BLUNDER * view.public.rules.penalty_points

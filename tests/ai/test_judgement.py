"""Situations in which card programs blunder, each over many generated positions."""

import pytest

from bot.ai import coaching
from bot.engine.cards import QUEEN_OF_SPADES, holds
from bot.levels import Aim, Level
from tests.ai.situations import (
    FOR_POINTS,
    FOR_THE_GAME,
    a_queen_that_ends_a_lost_game,
    generated,
)
from tests.support.positions import CLASSIC, on_turn, played_out

POSITIONS = 12
ROLLOUTS = 60
LEVELS = [Level.NORMAL, Level.HARD, Level.EXPERT]


def blunders(player, kind, level):
    return [
        view
        for view, right, aim in generated(kind, POSITIONS)
        if not holds(right, *player.choose(view, level, 0, ROLLOUTS, aim))
    ]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", FOR_THE_GAME)
def test_it_never_throws_away_the_game(player, kind, level):
    assert not blunders(player, kind, level)


@pytest.mark.parametrize("kind", FOR_THE_GAME)
def test_nor_does_a_hint_which_says_that_it_is_for_the_standings(player, kind):
    problems = generated(kind, POSITIONS)[:8]
    hints = [coaching.hint(player, view, ROLLOUTS) for view, _, _ in problems]
    for hint, problem in zip(hints, problems, strict=True):
        assert holds(problem.right, *hint.appraisals[0].choice)
    assert any(hint.for_the_standings for hint in hints)


def test_playing_for_points_it_pays_the_totals_no_heed(player):
    problems = generated(a_queen_that_ends_a_lost_game, POSITIONS)
    played = [player.choose(view, Level.HARD, aim=Aim.POINTS) for view, _, _ in problems]
    assert played.count((QUEEN_OF_SPADES,)) > POSITIONS / 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", FOR_POINTS)
def test_it_finds_the_plain_card(player, kind, level):
    """These are rules of thumb, so now and then another card may be as good."""
    assert len(blunders(player, kind, level)) <= 2


def test_a_review_finds_fault_with_careless_play_and_seldom_with_the_networks(player):
    def mistakes(choose):
        moves = played_out(0, CLASSIC, choose=choose).history()
        decisions = [(on_turn(then), move.cards) for then, move in moves]
        doubts = coaching.doubts(player, [d for d in decisions if not d[0].public.plays_itself])
        return [m for doubt in doubts[-24:] if (m := coaching.judge(player, doubt, 150))]

    assert len(mistakes(None)) >= 2
    assert not mistakes(lambda view: player.choose(view, Level.HARD))

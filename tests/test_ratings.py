"""Simulated careers."""

from random import Random
from statistics import fmean

import pytest

from bot.engine.game import places
from bot.engine.rules import Mode
from bot.levels import Level
from bot.ratings import Rating, ai_rating, rate


def test_players_of_known_strength_end_up_in_order():
    """Each has an average number of points a round; luck adds 7 either way, as in real play."""
    rng, strengths = Random(0), [4.5, 5.5, 6.5, 7.5, 8.5, 9.5]
    ratings = dict.fromkeys(strengths, Rating())
    for _ in range(300):
        table = rng.sample(strengths, 4)
        totals = [fmean(rng.gauss(strength, 7) for _ in range(10)) for strength in table]
        after = rate(dict(enumerate(ratings[s] for s in table)), Rating(), places(totals))
        ratings.update(zip(table, after.values(), strict=True))
    assert sorted(strengths, key=lambda strength: -ratings[strength].shown) == strengths


def career(ai, rating, games):
    for _ in range(games):
        rating = rate({0: rating}, ai, (1, 2, 3, 4))[0]
    return rating


@pytest.mark.parametrize("mode", Mode)
def test_beating_easy_for_ever_levels_off_below_the_rating_of_hard(mode):
    easy = ai_rating(mode, Level.EASY)
    after_100 = career(easy, Rating(), 100)
    assert career(easy, after_100, 900).shown == after_100.shown
    assert after_100.shown < ai_rating(mode, Level.HARD).shown


@pytest.mark.parametrize("mode", Mode)
def test_beating_each_level_leads_higher_than_beating_the_one_below(mode):
    peaks = [career(ai_rating(mode, level), Rating(), 300).shown for level in Level]
    assert peaks == sorted(set(peaks))
    assert peaks[-1] > ai_rating(mode, Level.EXPERT).shown


def test_a_win_over_weak_opponents_never_costs_rating_and_a_loss_does():
    strong, weak = Rating(50, 3), ai_rating(Mode.CLASSIC, Level.EASY)
    assert rate({0: strong}, weak, (1, 2, 3, 4))[0].shown == strong.shown
    assert rate({0: strong}, weak, (4, 1, 2, 3))[0].shown < strong.shown

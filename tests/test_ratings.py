"""Simulated careers, and what each place pays."""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.club.ratings import AI_MU, AI_SIGMA, Opponent, after_forfeiting, after_placing
from bot.domain.standings import Rating
from bot.engine.rules import Mode, Rules
from bot.levels import Level

ratings = st.builds(Rating, st.floats(5, 45), st.floats(1, 25 / 3))
tables = st.lists(st.tuples(ratings, st.sampled_from([0, 2, 4, 6, 8, 10])), min_size=2, max_size=5)


def ai_rating(mode, level):
    return Rating(AI_MU[mode][level], AI_SIGMA)


def paid(own, total, others):
    """`others` has each one's rating and total."""
    place, *places = Rules(players=len(others) + 1).places([total, *(t for _, t in others)])
    return after_placing(
        own, place, [Opponent(r, at) for (r, _), at in zip(others, places, strict=True)]
    )


@settings(max_examples=60)
@given(ratings, tables)
def test_overtaking_or_drawing_level_with_one_more_seat_never_pays_less(own, others):
    worst_first = [paid(own, total, others).mu for total in range(11, -2, -1)]
    forfeit = after_forfeiting(own, [Opponent(rating, 1) for rating, _ in others]).mu
    assert [forfeit, *worst_first] == pytest.approx(sorted([forfeit, *worst_first]))


def test_a_tie_pays_the_mean_of_the_places_that_it_spans_and_is_capped_afterwards():
    others = [(Rating(25, AI_SIGMA), total) for total in (2, 4, 6)]
    first, shared, second = (paid(Rating(20), total, others).mu for total in (1, 2, 3))
    assert shared == pytest.approx((first + second) / 2)
    first, shared, second = (paid(Rating(26), total, others).mu for total in (1, 2, 3))
    assert first == shared == 29 > second


def test_players_of_known_strength_end_up_in_order():
    """Each has an average number of points a round; luck adds 7 either way, as in real play."""
    rng, strengths = Random(0), [4.5, 5.5, 6.5, 7.5, 8.5, 9.5]
    rated = dict.fromkeys(strengths, Rating())
    for _ in range(300):
        totals = {s: fmean(rng.gauss(s, 7) for _ in range(10)) for s in rng.sample(strengths, 4)}
        rated |= {
            s: paid(rated[s], total, [(rated[o], t) for o, t in totals.items() if o != s])
            for s, total in totals.items()
        }
    assert sorted(strengths, key=lambda strength: -rated[strength].shown) == strengths


def career(ai, rating, games):
    for _ in range(games):
        rating = paid(rating, 0, [(ai, total) for total in (1, 2, 3)])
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
    strong, weak = Rating(50, 3), [(ai_rating(Mode.CLASSIC, Level.EASY), n) for n in (1, 2, 3)]
    assert paid(strong, 0, weak).shown == strong.shown
    assert paid(strong, 4, weak).shown < strong.shown

"""Looking ahead: `hard`'s glance and the expert's search."""

import numpy as np

from bot.ai import search
from bot.ai.beliefs import sample_worlds
from bot.ai.glance import is_worth_a_glance
from bot.ai.simulator import as_seen
from bot.engine.cards import each, holds
from bot.levels import Aim, Level
from tests.ai.situations import a_certain_sun_to_stop, generated
from tests.support.positions import CLASSIC, on_turn, positions


def favourite(player, view):
    return next(iter(player.candidates(view, Aim.POINTS)))


def choices(player, rounds):
    """Each real choice of a card, in rounds that the network plays."""
    for seed in range(rounds):
        *before, _ = positions(seed, CLASSIC, lambda view: favourite(player, view))
        for view in map(on_turn, before):
            if not view.public.is_passing and view.legal.bit_count() > 1:
                yield view


def test_where_hard_overrules_the_network_fresh_rollouts_agree(player):
    gains = []
    for view in choices(player, rounds=25):
        chosen, liked = player.choose(view, Level.HARD, aim=Aim.POINTS), favourite(player, view)
        if is_worth_a_glance(as_seen(view, Aim.POINTS)) and chosen != liked:
            comparison = player.compare(view, Aim.POINTS, [chosen, liked], 80, seed=1)
            gains.append(comparison.points_saved(chosen, liked).mean)
    assert len(gains) > 15
    assert np.mean(gains) > 0.3


def test_late_in_a_round_the_search_finds_a_card_that_the_network_has_written_off(player):
    problems = generated(a_certain_sun_to_stop, 12)
    late = [p for p in problems if p.view.hand.bit_count() <= search.LATE_HAND]
    found = 0
    for view, right, aim in late:
        misled = {(card,): -30 * holds(right, card) for card in each(view.legal)}
        rng = np.random.default_rng(0)
        found += holds(right, *search.best_choice(player.network, view, aim, misled, 100, rng))
    assert found > len(late) / 2 >= 1


def test_a_search_stops_once_its_budget_is_spent(player, monkeypatch):
    stages = []
    monkeypatch.setattr(search, "sample_worlds", lambda *a: stages.append(a) or sample_worlds(*a))
    searched = [view for view in choices(player, 1) if len(player.candidates(view)) > 1]
    for view in searched:
        player.choose(view, Level.EXPERT, 0, rollouts=2 * search.FEWEST_WORLDS)
    assert len(searched) / 2 < len(stages) <= len(searched)

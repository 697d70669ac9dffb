from itertools import islice

import pytest

from bot.ai.endgame import sound_cards
from bot.ai.simulator import as_seen
from bot.engine.cards import DECK, each
from bot.levels import Aim
from tests.ai.endings import endings
from tests.ai.situations import a_certain_sun_to_stop, a_queen_that_ends_a_lost_game, generated
from tests.support.positions import TABLES

pytestmark = pytest.mark.usefixtures("player")


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_exact_count_agrees_with_brute_force(table):
    problems = list(islice(endings(**table), 20))
    for view, right, aim in problems:
        sound = sound_cards(view, as_seen(view, aim), budget=100_000)
        assert sound == right or (settles_the_round(view) and sound & right == sound)
    assert any(right != view.legal for view, right, _ in problems)


def settles_the_round(view):
    public = view.public
    none_unplayed = not any(public.rules.costs[card] for card in each(DECK & ~public.played))
    return none_unplayed and len(public.trick.cards) == public.rules.players - 1


def test_nothing_is_certain_when_playing_for_points_or_with_no_budget():
    ((view, right, _),) = generated(a_queen_that_ends_a_lost_game, 1)
    assert sound_cards(view, as_seen(view, Aim.WIN), budget=1) == right
    assert sound_cards(view, as_seen(view, Aim.WIN), budget=0) == view.legal
    assert sound_cards(view, as_seen(view, Aim.POINTS), budget=1) == view.legal


def test_the_card_that_settles_a_round_is_counted_for_points_too():
    for view, right, aim in generated(a_certain_sun_to_stop, 3):
        assert sound_cards(view, as_seen(view, aim), budget=0) == right

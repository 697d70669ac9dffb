from itertools import islice

import pytest

from bot.ai.endgame import sound_cards
from bot.ai.simulator import as_seen
from bot.levels import Aim
from tests.ai.endings import endings
from tests.ai.situations import a_moon_that_wins_it_the_game, generated
from tests.support.positions import TABLES

pytestmark = pytest.mark.usefixtures("player")


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_exact_count_agrees_with_brute_force(table):
    problems = list(islice(endings(**table), 30))
    for view, right, aim in problems:
        assert sound_cards(view, as_seen(view, aim), budget=100_000) == right
    assert any(right != view.legal for view, right, _ in problems)


def test_nothing_is_certain_when_playing_for_points_or_with_no_budget():
    ((view, right, _),) = generated(a_moon_that_wins_it_the_game, 1)
    assert sound_cards(view, as_seen(view, Aim.WIN), budget=1) == right
    assert sound_cards(view, as_seen(view, Aim.WIN), budget=0) == view.legal
    assert sound_cards(view, as_seen(view, Aim.POINTS), budget=1) == view.legal

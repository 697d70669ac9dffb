import pytest

from bot.tables.state import Chair


@pytest.mark.parametrize(("own", "by_ai", "leaned"), [(8, 4, False), (7, 4, True), (0, 0, False)])
def test_a_third_of_the_moves_may_be_the_stand_ins_but_no_more(own, by_ai, leaned):
    chair = Chair(own_moves=own, stood_in_for=frozenset((1, played) for played in range(by_ai)))
    assert chair.leaned_on_stand_in == leaned

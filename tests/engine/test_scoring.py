from bot.engine.cards import HEARTS, cards
from bot.engine.game import places
from bot.engine.rules import Moon
from tests.support.positions import CLASSIC, PLUS, having_taken

ALL_26 = HEARTS | cards("QS")


def test_in_classic_a_heart_costs_one_and_the_queen_thirteen():
    assert having_taken("QS", "2H AH", "JD").points == (13, 2, 0, 11)


def test_in_plus_a_heart_costs_its_rank_and_the_queen_nothing():
    assert having_taken("QS", "2H AH", "JH QH KH", rules=PLUS).points == (0, 16, 36, 52)


def test_twenty_five_of_twenty_six_is_no_moon():
    assert having_taken(ALL_26 & ~cards("2H"), "2H").points == (25, 1, 0, 0)


def test_a_moon_gives_everyone_else_twenty_six():
    assert having_taken(ALL_26).points == (0, 26, 26, 26)


def test_a_sun_needs_every_heart_and_not_the_queen():
    assert having_taken(HEARTS, "QS", rules=PLUS).points == (0, 104, 104, 104)


def test_the_jack_counts_for_whoever_takes_it_moon_or_no_moon():
    rules = CLASSIC.changed(jack_of_diamonds=True)
    assert having_taken(ALL_26 | cards("JD"), rules=rules).points == (-10, 26, 26, 26)
    assert having_taken(ALL_26, "JD", rules=rules).points == (0, 16, 26, 26)
    assert having_taken("JD 2H", rules=rules).points == (-9, 0, 0, 25)


def test_a_subtracting_shot_leaves_the_others_alone():
    assert having_taken(ALL_26, rules=CLASSIC.changed(moon=Moon.SUBTRACT)).points == (-26, 0, 0, 0)
    assert having_taken(HEARTS, rules=PLUS.changed(moon=Moon.SUBTRACT)).points == (-104, 0, 0, 0)


def test_tied_seats_share_a_place():
    assert places((40, 12, 12, 101)) == (3, 1, 1, 4)

from bot.engine.cards import HEARTS, cards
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
    assert CLASSIC.places((40, 12, 12, 101)) == (3, 1, 1, 4)


TEAMS = CLASSIC.changed(teams=True)


def test_partners_pool_their_tricks_and_share_a_place():
    assert having_taken("2H 3H", "QS", "4H", rules=TEAMS).points == (3, 23, 3, 23)
    assert TEAMS.places((23, 3, 23, 3)) == (2, 1, 2, 1)


def test_a_team_shoots_between_its_two_seats():
    shot = having_taken("QS", "JD", HEARTS, rules=TEAMS.changed(jack_of_diamonds=True))
    assert (shot.shooters, shot.points) == ((0, 2), (0, 16, 0, 16))
    subtracted = having_taken(0, "QS", rules=TEAMS.changed(moon=Moon.SUBTRACT))
    assert (subtracted.shooters, subtracted.points) == ((1, 3), (0, -26, 0, -26))

from bot.engine.cards import cards
from bot.engine.play import Obligation
from tests.support.positions import CLASSIC, PLUS, following, leading


def test_a_seat_must_follow_suit():
    turn = following(hand="3D KD QS 4H", trick="9D")
    assert turn.legal == cards("3D KD")
    assert turn.obligation is Obligation.FOLLOW_SUIT


def test_a_void_seat_may_play_anything():
    assert following(hand="9C QS 4H", trick="9D").legal == cards("9C QS 4H")


def test_only_the_diamond_may_be_discarded_on_the_first_trick_of_classic():
    turn = following(hand="QS 4H 9H 7D", trick="2C 5C 9C", first_trick=True)
    assert turn.legal == cards("7D")
    assert turn.obligation is Obligation.NO_PENALTY_ON_THE_FIRST_TRICK


def test_in_plus_the_queen_may_be_discarded_on_the_first_trick_too():
    turn = following(hand="QS 4H 9H 7D", trick="2C", first_trick=True, rules=PLUS)
    assert turn.legal == cards("QS 7D")


def test_a_hand_of_nothing_but_penalty_cards_may_play_one_on_the_first_trick():
    assert following(hand="QS 4H", trick="2C", first_trick=True).legal == cards("QS 4H")


def test_first_trick_points_lifts_the_ban():
    rules = CLASSIC.changed(first_trick_points=True)
    assert following("QS 4H 7D", "2C", rules, first_trick=True).legal == cards("QS 4H 7D")


def test_the_jack_of_diamonds_is_no_penalty_card():
    rules = CLASSIC.changed(jack_of_diamonds=True)
    assert following("JD 4H 7S", "2C", rules, first_trick=True).legal == cards("JD 7S")


def test_a_heart_may_be_led_only_once_hearts_are_broken():
    assert leading(hand="9C 4H").legal == cards("9C")
    assert leading(hand="9C 4H", hearts_broken=True).legal == cards("9C 4H")


def test_a_leader_with_only_hearts_may_lead_one():
    assert leading(hand="4H 9H").legal == cards("4H 9H")


def test_a_leader_with_only_hearts_and_the_queen_must_lead_the_queen():
    assert leading(hand="QS 4H 9H").legal == cards("QS")
    assert leading(hand="QS 4H 9H", rules=PLUS).legal == cards("QS")


def test_the_queen_breaks_hearts_in_classic_but_not_in_plus():
    assert leading("9C 4H", played="QS").legal == cards("9C 4H")
    assert leading("9C 4H", PLUS, played="QS").legal == cards("9C")


def test_a_house_rule_says_whether_the_queen_breaks_hearts():
    assert not leading(
        "4H", CLASSIC.changed(queen_breaks_hearts=False), played="QS"
    ).public.hearts_broken
    assert leading("4H", PLUS.changed(queen_breaks_hearts=True), played="QS").public.hearts_broken

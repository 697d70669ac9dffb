from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import faults
from bot.engine.cards import (
    HEARTS,
    card,
    cards,
    each,
    holds,
    read_cards,
    set_of,
)
from bot.engine.round import Move, Round, shuffled_hands
from bot.engine.rules import Direction, Mode, Moon
from bot.engine.views import Trick
from tests.support.positions import (
    A_SUIT_EACH,
    CLASSIC,
    TABLES,
    on_turn,
    played_out,
    positions,
    random_rules,
)

seeds = st.integers(0, 10**9)
any_rules = st.builds(
    lambda seed, table: random_rules(Random(seed), **table), seeds, st.sampled_from(TABLES)
)


def after_passing(direction):
    round_ = Round.deal(CLASSIC, A_SUIT_EACH, direction)
    for seat, suit in enumerate("CDSH"):
        assert not round_.view(1).received
        round_ = round_.after(Move(seat, read_cards(f"A{suit} 2{suit} 9{suit}")))
    return round_


@pytest.mark.parametrize(
    ("direction", "received"),
    [("left", "AH 2H 9H"), ("right", "AD 2D 9D"), ("across", "AS 2S 9S"), ("scatter", "AH 2S 9D")],
)
def test_what_seat_zero_receives(direction, received):
    assert after_passing(Direction(direction)).view(0).received == read_cards(received)


def test_whoever_holds_the_two_of_clubs_after_the_pass_must_lead_it():
    turn = on_turn(after_passing(Direction.LEFT))
    assert (turn.seat, turn.legal) == (1, cards("2C"))


@given(seeds)
def test_the_holder_of_the_two_of_clubs_leads_a_round_with_no_pass(seed):
    turn = on_turn(Round.deal(CLASSIC, shuffled_hands(CLASSIC, Random(seed)), Direction.HOLD))
    assert turn.legal == cards("2C")


def test_the_highest_card_of_the_led_suit_takes_the_trick():
    assert Trick(2, read_cards("5D AS 9D AH"), 4).winner == 0


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        (Move(0, read_cards("2C 3C")), faults.MustPassThree(0)),
        (Move(0, read_cards("2C 2C 3C")), faults.MustPassThree(0)),
        (Move(0, read_cards("2C 3C 4H")), faults.CardNotHeld(0, card("4H"))),
    ],
)
def test_illegal_passes(move, fault):
    with pytest.raises(faults.IllegalMove) as raised:
        Round.deal(CLASSIC, A_SUIT_EACH, Direction.LEFT).after(move)
    assert raised.value == fault


def test_a_play_out_of_turn_is_illegal():
    with pytest.raises(faults.OutOfTurn):
        Round.deal(CLASSIC, A_SUIT_EACH, Direction.HOLD).after(Move(1, (card("2D"),)))


def test_a_card_dealt_twice_is_an_invalid_deal():
    with pytest.raises(faults.DealtTwice):
        Round.deal(CLASSIC, (A_SUIT_EACH[0], *A_SUIT_EACH[:3]), Direction.HOLD)


def test_every_card_is_as_likely_to_reach_every_seat():
    rng = Random(0)
    deals = (shuffled_hands(CLASSIC, rng) for _ in range(2000))
    dealt = Counter((s, card) for hands in deals for s in range(4) for card in each(hands[s]))
    assert len(dealt) == 4 * 52
    assert all(420 < times < 580 for times in dealt.values())


@given(seeds, any_rules)
def test_every_card_is_played_once_and_exactly_the_legal_cards_are_accepted(seed, rules):
    *unfinished, finished = positions(seed, rules)
    assert sorted(card for _, card in finished.public.plays) == each(rules.deck)
    assert sum(finished.public.taken) == rules.deck
    round_ = Random(seed).choice([r for r in unfinished if not r.public.is_passing])
    view = on_turn(round_)
    assert sum(round_.hands) + round_.public.played == rules.deck
    for held in each(view.hand):
        if holds(view.legal, held):
            assert holds(round_.after(Move(view.seat, (held,))).public.played, held)
        else:
            with pytest.raises(faults.BrokenObligation):
                round_.after(Move(view.seat, (held,)))


@given(seeds, any_rules, st.booleans())
def test_under_any_rules_the_points_add_up(seed, rules, lopsided):
    deck, size = each(rules.deck), rules.hand_size
    in_order = tuple(set_of(deck[seat * size :][:size]) for seat in rules.seats)
    public = played_out(seed, rules, hands=in_order if lopsided else None).public
    whole = 26 if rules.mode is Mode.CLASSIC else 104
    if public.shooters:
        assert sum(public.taken[seat] for seat in public.shooters) & HEARTS == HEARTS
        whole *= rules.sides - 1 if rules.moon is Moon.ADD else -1
    assert sum(public.points[: rules.sides]) == whole - 10 * rules.jack_of_diamonds
    assert public.points == public.points[: rules.sides] * len(rules.side_of(0))


@given(seeds)
def test_a_round_is_decided_exactly_when_its_last_scoring_card_is_taken(seed):
    for round_ in positions(seed):
        rules, taken = round_.public.rules, set_of(c for t in round_.public.tricks for c in t.cards)
        scoring = (
            HEARTS
            | cards("QS" * (rules.mode is Mode.CLASSIC))
            | cards("JD" * rules.jack_of_diamonds)
        )
        assert round_.public.is_decided == (taken & scoring == scoring)


@given(seeds, any_rules)
def test_a_rounds_history_retraces_it(seed, rules):
    *unfinished, finished = positions(seed, rules)
    assert [then for then, _ in finished.history()] == unfinished

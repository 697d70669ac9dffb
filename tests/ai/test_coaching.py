"""What hints and reviews say, over generated positions."""

from collections import Counter
from random import Random

import pytest

from bot.ai import beginner, coaching
from bot.ai.advice import Difference, Figure, Habit, Reason, Topic
from bot.ai.clues import Clue, clue_to
from bot.ai.habits import habit_behind
from bot.engine.cards import holds, read_cards, set_of
from bot.levels import Aim, Level
from bot.ui.screens.reasons import _clue
from tests.ai import situations
from tests.ai.situations import generated
from tests.support.positions import (
    CLASSIC,
    PLUS,
    TABLES,
    at_random,
    following,
    leading,
    on_turn,
    played_out,
    positions,
)

ROLLOUTS = 100


@pytest.mark.parametrize(
    ("kind", "topic", "clue"),
    [
        (situations.a_moon_that_wins_it_the_game, Topic.WINNING, Clue.MOON_WINS_THE_GAME),
        (situations.a_queen_that_ends_a_lost_game, Topic.WINNING, Clue.QUEEN_ENDS_THE_GAME),
        (situations.a_certain_sun_to_stop, Topic.THEIR_MOON, Clue.THEY_HAVE_EVERY_POINT),
        (situations.a_moon_to_stop_for_one_heart, Topic.THEIR_MOON, Clue.THEY_HAVE_EVERY_POINT),
        (situations.its_own_queen_to_duck, Topic.QUEEN, Clue.OWN_QUEEN_COULD_WIN),
        (situations.a_queen_to_shed_under_a_higher_spade, Topic.QUEEN, Clue.SHED_THE_QUEEN),
        (situations.a_jack_to_take, Topic.JACK, Clue.JACK_PAYS),
        (situations.a_costly_trick_to_duck, Topic.TRICK, Clue.POINTS_IN_THE_TRICK),
    ],
)
def test_a_reason_names_what_the_position_is_about(player, kind, topic, clue):
    said = Counter()
    for view, right, aim in generated(kind, 12):
        reason = coaching.explain(player, view, aim, rollouts=ROLLOUTS)
        assert holds(right, *reason.better) or aim is Aim.POINTS
        if reason.difference:
            said[reason.difference.topic, clue_to(reason)] += 1
    assert said[topic, clue] > max(4, said.total() / 2), said


@pytest.mark.parametrize("rules", [CLASSIC, PLUS], ids=["classic", "plus"])
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_hint_sets_one_legal_choice_against_another_at_every_table(player, table, rules):
    for view in map(on_turn, list(positions(1, rules.changed(**table)))[:28:9]):
        _, better, worse, _ = coaching.explain(player, view, rollouts=20)
        assert not set_of((*better, *(worse or ()))) & ~view.legal
        assert better != worse
        assert (worse is None) == (len(player.candidates(view)) == 1)


def test_a_given_choice_is_spoken_for_unless_it_is_clearly_worse(player):
    view, right, aim = generated(situations.a_certain_sun_to_stop, 12)[0]
    good = coaching.explain(player, view, aim, rollouts=ROLLOUTS).better
    bad = beginner.choose(view)
    assert not holds(right, *bad)
    assert coaching.explain(player, view, aim, good, ROLLOUTS).better == good
    assert coaching.explain(player, view, aim, bad, ROLLOUTS)[1:3] == (good, bad)


def lapses_of(player, choose, rounds):
    moves = [
        move
        for seed in range(rounds)
        for move in played_out(seed, CLASSIC, choose=choose).history()
    ]
    decisions = [
        (on_turn(then), move.cards) for then, move in moves if not then.public.plays_itself
    ]
    return coaching.lapses(player, decisions, Aim.POINTS)


def test_worse_players_give_more_away_and_the_network_nothing(player):
    styles = [at_random(Random(0)), beginner.choose, lambda view: player.choose(view, Level.HARD)]
    careless, beginners, hard = (coaching.given_away(lapses_of(player, s, 3), 12) for s in styles)
    assert careless > beginners + 2 > 2.5
    assert hard == 0


def test_the_dearest_lapses_prove_mistakes_and_those_in_the_players_favour_do_not(player):
    by_price = sorted(lapses_of(player, at_random(Random(0)), 2), key=lambda lapse: -lapse.worth)
    dearest = [coaching.judge(player, lapse, Aim.POINTS, ROLLOUTS) for lapse in by_price[:5]]
    assert sum(mistake is not None for mistake in dearest) >= 3
    for lapse in by_price[:5]:
        reversed_ = lapse._replace(chosen=lapse.better, better=lapse.chosen)
        assert not coaching.judge(player, reversed_, Aim.POINTS, ROLLOUTS)


def reason(view, better, worse, topic=Topic.POINTS):
    difference = Difference(topic, Figure(0, 0), Figure(1, 0))
    return Reason(view, read_cards(better), read_cards(worse), difference)


@pytest.mark.parametrize(
    ("view", "better", "worse", "clue", "habit"),
    [
        (following("3D 8D KD", "9D"), "8D", "3D", Clue.DUCK_HIGH, Habit.KEEPING_HIGH_CARDS),
        (following("3D 8D KD", "9D"), "8D", "KD", Clue.DUCK, Habit.NOT_DUCKING),
        (following("TD KD", "9D"), "TD", "KD", Clue.FOLLOW_LOW, Habit.NOT_DUCKING),
        (following("3D KD", "9D 2D 4D"), "KD", "3D", Clue.FREE_TRICK, Habit.KEEPING_HIGH_CARDS),
        (following("3D KD", "9D 2H"), "3D", "KD", Clue.POINTS_IN_THE_TRICK, Habit.NOT_DUCKING),
        (following("9C 9H", "9D"), "9H", "9C", Clue.GIVE_POINTS_AWAY, Habit.DISCARDING),
        (following("6C 8S 9S", "9D"), "6C", "9S", Clue.MAKE_A_VOID, Habit.DISCARDING),
        (leading("3D 9D AD"), "3D", "AD", Clue.CANNOT_BE_BEATEN, Habit.LEADING),
        (leading("3D 9D AD"), "3D", "9D", Clue.LEAD_LOW, Habit.LEADING),
    ],
)
def test_clues_and_habits_about_tricks(view, better, worse, clue, habit):
    assert clue_to(reason(view, better, worse)) is clue
    assert habit_behind(reason(view, better, worse)) is habit


@pytest.mark.parametrize(
    ("view", "better", "worse", "clue", "habit"),
    [
        (following("QS AH", "9D"), "QS", "AH", Clue.SHED_THE_QUEEN, Habit.KEEPING_THE_QUEEN),
        (
            following("3S KS", "QS"),
            "3S",
            "KS",
            Clue.QUEEN_IS_IN_THE_TRICK,
            Habit.PLAYING_HIGH_SPADES,
        ),
        (
            following("3S KS", "9S"),
            "3S",
            "KS",
            Clue.HIGH_SPADE_IS_EXPOSED,
            Habit.PLAYING_HIGH_SPADES,
        ),
        (following("KS AH", "9D"), "KS", "AH", Clue.SHED_A_HIGH_SPADE, Habit.DISCARDING),
        (leading("3S QS 9D"), "9D", "3S", Clue.SPADES_GUARD_THE_QUEEN, Habit.LEADING),
        (leading("3S KS 9D"), "9D", "3S", Clue.LOW_SPADES_GUARD, Habit.LEADING),
        (leading("3S 4S 9D"), "4S", "9D", Clue.SMOKE_THE_QUEEN_OUT, Habit.LEADING),
    ],
)
def test_clues_and_habits_about_the_queen(view, better, worse, clue, habit):
    assert clue_to(reason(view, better, worse, Topic.QUEEN)) is clue
    assert habit_behind(reason(view, better, worse)) is habit


def test_ducking_a_shooter_is_the_habit_of_letting_moons_through():
    view, right, _ = generated(situations.a_moon_to_stop_for_one_heart, 12)[0]
    ducked = Reason(view, (right.bit_length() - 1,), beginner.choose(view))
    assert habit_behind(ducked) is Habit.LETTING_MOONS_THROUGH


def test_every_clue_has_words_of_its_own():
    assert len({_clue(clue, "", "") for clue in Clue}) == len(Clue)

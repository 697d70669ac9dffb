"""Stepping a round stands twice: in the engine, and compiled. The two must agree."""

from random import Random

import numpy as np
import pytest

from bot.ai.beliefs import sample_worlds
from bot.ai.plausibility import log_plausibility
from bot.ai.simulator import advance, as_seen, blank_worlds, deal, write_points
from bot.engine.cards import NO_CARD, each, set_of
from bot.engine.round import Move, Round
from bot.engine.rules import Direction
from bot.engine.seats import NOBODY
from bot.levels import Aim, Level
from tests.support.positions import CLASSIC, TABLES, on_turn, positions, random_rules

at_every_table = pytest.mark.parametrize("table", TABLES, ids=str)


def varied_rounds(table, count):
    """Each as a list of positions. Some deals are in suit order, which no shuffle would give."""
    for seed in range(count):
        rules = random_rules(Random(seed), **table).changed(rounds=1)
        deck, size = each(rules.deck), rules.hand_size
        in_order = tuple(set_of(deck[seat * size :][:size]) for seat in rules.seats)
        yield list(positions(seed, rules, hands=None if seed % 4 else in_order))


def with_all_hands(round_):
    public = round_.public
    worlds = blank_worlds(public.rules, public.direction, Aim.WIN)
    worlds["hands"][0, : public.rules.players] = round_.dealt
    worlds["turn"] = public.to_move[0]
    advance(worlds, np.array([NO_CARD]))
    return worlds


def choices_in_step(rounds):
    """At each choice: the simulator's world, the engine's view, and the picks made so far."""
    worlds = with_all_hands(rounds[0])
    for then, move in rounds[-1].history():
        view = on_turn(then)
        if not then.public.is_decided and view.legal.bit_count() > 1:
            for picks, card in enumerate(move.cards):
                yield worlds, view, move.cards[:picks]
                advance(worlds, np.array([card]))
    assert worlds["turn"] == NOBODY
    write_points(worlds, points := np.zeros((1, 6), np.float32))
    assert tuple(points[0, : len(rounds[0].hands)]) == rounds[-1].public.points


@at_every_table
def test_the_simulator_follows_the_engine_move_by_move(player, table):
    for rounds in varied_rounds(table, 16):
        for worlds, view, picked in choices_in_step(rounds):
            assert worlds["turn"] == view.seat
            assert set_of(player.network.opinion(worlds).card.tolist()) == view.legal & ~set_of(
                picked
            )


@at_every_table
def test_the_player_cannot_peek_at_the_hands_that_a_world_holds(player, table):
    """In training and in a search the network is handed whole worlds, hidden cards and all."""
    for rounds in varied_rounds(table, 5):
        for worlds, view, picked in choices_in_step(rounds):
            with_the_truth = player.network.opinion(worlds)
            without = player.network.opinion(as_seen(view, Aim.WIN, picked))
            assert all(map(np.array_equal, with_the_truth, without, strict=True))


@at_every_table
def test_the_simulators_deals_are_whole_and_fair(player, table):
    rules = CLASSIC.changed(**table)
    worlds = blank_worlds(rules, Direction.LEFT, Aim.POINTS, 3000)
    deal(worlds, np.random.default_rng(0).random((3000, 52), np.float32))
    hands = worlds["hands"][:, : rules.players]
    assert (hands.sum(axis=1) == rules.deck).all()
    assert (np.bitwise_count(hands) == rules.hand_size).all()
    shares = (hands[:, :, None] >> np.array(each(rules.deck)) & 1).mean(axis=0)
    assert np.allclose(shares, 1 / rules.players, atol=0.035)


def retold(world, view):
    """The round as it would have gone in this world. The engine rejects any contradiction."""
    public, seats = view.public, view.public.rules.seats
    passes = [tuple(int(c) for c in world["passes"][seat] if c != NO_CARD) for seat in seats]
    everything_passed = set_of(card for cards in passes for card in cards)
    dealt = tuple(
        int(world["hands"][s] | world["played_by"][s]) & ~everything_passed | set_of(passes[s])
        for s in seats
    )
    round_ = Round.deal(public.rules, dealt, public.direction)
    moves = [Move(seat, cards) for seat, cards in enumerate(passes) if cards]
    for move in moves + [Move(seat, (card,)) for seat, card in public.plays]:
        round_ = round_.after(move)
    return round_


@at_every_table
def test_sampled_worlds_never_contradict_what_the_seat_knows(player, table):
    rng = np.random.default_rng(0)
    for seed, rounds in enumerate(varied_rounds(table, 12)):
        for view in map(on_turn, rounds[seed % 5 : -1 : 5]):
            if view.public.is_decided:
                continue
            for world in sample_worlds(player.network, view, Aim.WIN, 3, rng)[0]:
                again = retold(world, view).view(view.seat)
                assert (again.hand, again.passed) == (view.hand, view.passed)
                assert (again.received, again.public.plays) == (view.received, view.public.plays)


@at_every_table
def test_sampled_worlds_are_nearer_the_truth_than_chance(player, table):
    rules, rng, right, guessed = CLASSIC.changed(**table), np.random.default_rng(0), 0, 0
    for seed in range(30):
        rounds = positions(seed, rules, choose=lambda view: player.choose(view, Level.HARD))
        round_ = next(r for r in rounds if len(r.public.tricks) == 1)
        view = on_turn(round_)
        worlds, _ = sample_worlds(player.network, view, Aim.WIN, 30, rng)
        hands, unknown = worlds["hands"][:, : rules.players], ~view.hand & ~set_of(view.passed)
        right += np.bitwise_count(hands & np.array(round_.hands) & unknown).sum()
        guessed += np.bitwise_count(hands & unknown).sum()
    assert right / guessed > 1.04 / (rules.players - 1)


def test_the_true_world_explains_the_play_better_than_most_guesses(player):
    rng, beaten = np.random.default_rng(0), []
    for seed in range(20):
        rules = CLASSIC.changed(passing="none")
        round_ = list(positions(seed, rules, lambda view: player.choose(view, Level.HARD)))[24]
        view = on_turn(round_)
        worlds, _ = sample_worlds(player.network, view, Aim.WIN, 20, rng)
        worlds["hands"][0, :4] = round_.hands
        truth, *guesses = log_plausibility(player.network, view, worlds)
        beaten += [truth > guess for guess in guesses]
    assert np.mean(beaten) > 0.7

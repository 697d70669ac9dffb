"""Stepping a round stands twice: in the engine, and compiled. The two must agree."""

import numpy as np
import pytest

from bot.ai.beliefs import sample_worlds
from bot.ai.features import encode_choices
from bot.ai.simulator import advance, as_seen, blank_worlds, points
from bot.engine.cards import NO_CARD, TWO_OF_CLUBS, holds, set_of
from bot.engine.round import Move, Round
from bot.engine.seats import NOBODY
from bot.levels import Level
from tests.support.positions import A_SUIT_EACH, on_turn, positions


def with_all_hands(round_):
    worlds = blank_worlds(round_.public.rules, round_.public.direction)
    worlds["hands"] = round_.dealt
    opener = next(seat for seat in range(4) if holds(round_.dealt[seat], TWO_OF_CLUBS))
    worlds["turn"] = 0 if round_.public.is_passing else opener
    advance(worlds, np.array([NO_CARD]))
    return worlds


@pytest.mark.parametrize("hands", [None, A_SUIT_EACH])
def test_the_simulator_follows_the_engine_and_shows_a_seat_only_its_view(hands):
    for seed in range(40):
        *_, finished = positions(seed, hands=hands)
        worlds = with_all_hands(next(finished.history())[0])
        for then, move in finished.history():
            view = on_turn(then)
            if then.public.is_decided or view.legal.bit_count() == 1:
                continue
            for picks, card in enumerate(move.cards):
                assert worlds["turn"] == view.seat
                true, seen = (
                    encode_choices(worlds),
                    encode_choices(as_seen(view, move.cards[:picks])),
                )
                assert set_of(true.card.tolist()) == view.legal & ~set_of(move.cards[:picks])
                assert all(map(np.array_equal, true, seen))
                advance(worlds, np.array([card]))
        assert worlds["turn"] == NOBODY
        assert tuple(points(worlds)[0]) == finished.public.points


def retold(world, view):
    """The round as it would have gone in this world. The engine rejects any contradiction."""
    public = view.public
    passes = [tuple(int(c) for c in cards if c != NO_CARD) for cards in world["passes"]]
    everything_passed = set_of(card for cards in passes for card in cards)
    dealt = tuple(
        int(world["hands"][s] | world["played_by"][s]) & ~everything_passed | set_of(passes[s])
        for s in range(4)
    )
    round_ = Round.deal(public.rules, dealt, public.direction)
    moves = [Move(seat, cards) for seat, cards in enumerate(passes) if cards]
    for move in moves + [Move(seat, (card,)) for seat, card in public.plays]:
        round_ = round_.after(move)
    return round_


@pytest.mark.parametrize("hands", [None, A_SUIT_EACH])
def test_sampled_worlds_never_contradict_what_the_seat_knows(player, hands):
    rng = np.random.default_rng(0)
    for seed in range(25):
        for round_ in list(positions(seed, hands=hands))[seed % 3 : -1 : 3]:
            view = on_turn(round_)
            if view.public.is_decided:
                continue
            for world in sample_worlds(player.network, as_seen(view), 3, rng):
                again = retold(world, view).view(view.seat)
                assert (again.hand, again.passed, again.received) == (
                    view.hand,
                    view.passed,
                    view.received,
                )
                assert again.public.plays == view.public.plays


def test_sampled_worlds_are_nearer_the_truth_than_chance(player):
    rng, right, guessed = np.random.default_rng(0), 0, 0
    for seed in range(60):
        round_ = list(positions(seed, choose=lambda view: player.choose(view, Level.HARD)))[16]
        view = on_turn(round_)
        hands = sample_worlds(player.network, as_seen(view), 20, rng)["hands"]
        unknown = ~view.hand & ~set_of(view.passed)
        right += np.bitwise_count(hands & np.array(round_.hands) & unknown).sum()
        guessed += np.bitwise_count(hands & unknown).sum()
    assert right / guessed > 0.38

import asyncio
import threading
from itertools import pairwise

import numpy as np
import pytest

from bot.ai import beginner, coaching
from bot.ai.beliefs import sample_worlds
from bot.ai.pool import AiPool
from bot.ai.simulator import as_seen
from bot.engine.cards import cards, each, set_of
from bot.engine.round import Round
from bot.engine.rules import Direction
from bot.lab.arena import Match, play_pair
from bot.lab.statistics import estimate
from bot.levels import Level
from tests.ai.test_simulator import retold
from tests.support.positions import CLASSIC, PLUS, following, on_turn, played_out, positions


@pytest.mark.parametrize("level", Level)
def test_deals_that_differ_only_in_hidden_cards_get_the_same_move(player, level):
    rng, compared = np.random.default_rng(0), 0
    for seed in range(12):
        round_ = list(positions(seed))[3 * seed]
        view = on_turn(round_)
        other = retold(sample_worlds(player.network, as_seen(view), 1, rng)[0], view)
        compared += other.hands != round_.hands
        moves = {player.choose(r.view(view.seat), level, 7, rollouts=40) for r in (round_, other)}
        assert len(moves) == 1
    assert compared >= 10


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_legally_under_any_rules(player, level):
    for seed in range(2 if level is Level.EXPERT else 20):
        finished = played_out(seed, choose=lambda view: player.choose(view, level, 0, rollouts=8))
        assert finished.public.is_over


@pytest.mark.parametrize(("weaker", "stronger"), [*pairwise(["easy", "normal", "hard"])])
def test_each_level_beats_the_one_below(weaker, stronger):
    match = Match(stronger, weaker, CLASSIC, seed=0)
    margin = estimate([play_pair(match, number).margin for number in range(200)])
    assert margin.mean > margin.half_width


@pytest.mark.parametrize(
    ("hand", "rules", "passed"),
    [
        ("3S QS AS 2C 3C 4C 5C 2D 3D 4D 5D 2H KH", CLASSIC, "QS AS KH"),
        ("2S 3S 4S AS 9C JC 2D 3D 4D 5D 2H 3H 4H", CLASSIC, "9C JC AS"),
        ("3S QS AS 2C 3C 4C 5C 2D 3D 4D 5D 2H KH", PLUS, "KH 2H AS"),
    ],
)
def test_the_beginners_pass(hand, rules, passed):
    rest = each(2**52 - 1 & ~cards(hand))
    hands = (cards(hand), *(set_of(rest[seat::3]) for seat in range(3)))
    assert set_of(beginner.choose(Round.deal(rules, hands, Direction.LEFT).view(0))) == cards(
        passed
    )


def test_the_beginner_ducks_and_dumps():
    assert set_of(beginner.choose(following("3D 8D KD", "9D"))) == cards("8D")
    assert set_of(beginner.choose(following("AC QS KH", "9D"))) == cards("QS")
    assert set_of(beginner.choose(following("AC QS KH", "9D", PLUS))) == cards("KH")


def test_a_review_finds_fault_with_careless_play_and_seldom_with_the_networks(player):
    def mistakes(choose):
        rounds = [played_out(seed, CLASSIC, choose=choose) for seed in range(2)]
        decisions = [(on_turn(then), move.cards) for r in rounds for then, move in r.history()]
        doubts = coaching.doubts(player, [d for d in decisions if not d[0].public.plays_itself])
        return [m for doubt in doubts[:30] if (m := coaching.judge(player, doubt, 100))]

    assert len(mistakes(None)) >= 5
    assert len(mistakes(lambda view: player.choose(view, Level.HARD))) <= 1


class Spy:
    """The real player, watched, and broken at some levels."""

    def __init__(self, player, broken=()):
        self.player, self.broken, self.calls = player, broken, []

    def warm_up(self, level):
        self.player.warm_up(level)

    def choose(self, view, level, seed=None, rollouts=None, aim=None):
        self.calls.append((level, rollouts, threading.current_thread()))
        if level in self.broken:
            raise RuntimeError("broken")
        return self.player.choose(view, level, 0, 1)


A_CHOICE = next(v for r in list(positions(0))[8:] if (v := on_turn(r)).legal.bit_count() > 1)


async def test_a_level_that_throws_falls_to_a_simpler_one_and_is_logged(player, caplog):
    with AiPool(player=Spy(player, broken={Level.EXPERT, Level.HARD})) as pool:
        pool.wake().result()
        assert await pool.choose(A_CHOICE, Level.EXPERT) == beginner.choose(A_CHOICE)
    assert "The expert AI failed" in caplog.text
    assert "The hard AI failed" in caplog.text


async def test_a_crowd_shrinks_the_search_down_to_the_network_and_none_is_on_the_event_loop(player):
    with AiPool(player=(spy := Spy(player))) as pool:
        pool.wake().result()
        await asyncio.gather(*(pool.choose(A_CHOICE, Level.EXPERT) for _ in range(30)))
    budgets = [rollouts for level, rollouts, _ in spy.calls if level is Level.EXPERT]
    assert budgets == sorted(budgets, reverse=True)
    assert budgets[0] > 2 * budgets[-1]
    assert len(budgets) < 20
    assert len(spy.calls) == 30
    assert threading.current_thread() not in [thread for *_, thread in spy.calls]

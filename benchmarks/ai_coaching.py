"""Whether what the coach says holds up under fresh, long rollouts."""

import argparse
from collections import Counter
from itertools import count, islice
from math import hypot
from random import Random
from statistics import correlation

from benchmarks.figures import show
from bot.ai import beginner, coaching
from bot.ai.choices import amounts_to_the_same
from bot.ai.compiled import user_cache
from bot.ai.computer_player import ComputerPlayer
from bot.engine.cards import each, rank_of
from bot.levels import Aim, Level
from tests.support.positions import CLASSIC, PLUS, TABLES, at_random, on_turn, played_out, positions

LONG_ROLLOUTS = 1600
PRICING_ROLLOUTS = 240
FRESH_SEED = 99


def views(player):
    """One real choice from each round, at every table and in both modes."""
    for seed in count(1000):
        rng = Random(seed)
        rules = rng.choice([CLASSIC, CLASSIC, PLUS]).changed(**rng.choice(TABLES))
        rounds = positions(seed, rules, lambda view: player.choose(view, Level.NORMAL, 0))
        open_ = [on_turn(r) for r in rounds if r.public.to_move and not r.public.plays_itself]
        yield rng.choice([view for view in open_ if view.legal.bit_count() > 1])


def reasons(player, positions):
    found = (coaching.explain(player, view) for view in views(player))
    within, topics = [], Counter()
    for view, better, worse, difference in islice((r for r in found if r.difference), positions):
        fresh = player.compare(view, Aim.WIN, [better, worse], LONG_ROLLOUTS, FRESH_SEED)
        for choice, said in ((better, difference.better), (worse, difference.worse)):
            true = fresh.figure(choice, difference.topic)
            within.append(abs(said.mean - true.mean) <= 1.96 * hypot(said.error, true.error))
        topics[difference.topic.name.lower()] += 1
        topics["still better"] += fresh.gap(better, worse).mean > 0
    show("Figures within the combined 95% interval", f"{sum(within)} of {len(within)}")
    show("Reasons", dict(topics.most_common()))


def styles(player):
    def by_rank(view, *, highest):
        ordered = sorted(each(view.legal), key=rank_of, reverse=highest or view.public.is_passing)
        return tuple(ordered[: 3 if view.public.is_passing else 1])

    return {
        "normal": lambda view: player.choose(view, Level.NORMAL, 1),
        "easy": beginner.choose,
        "always the highest card": lambda view: by_rank(view, highest=True),
        "always the lowest card": lambda view: by_rank(view, highest=False),
        "random": at_random(Random(0)),
    }


def priced_both_ways(player, style, seed):
    """For one round: the points given away, what rollouts make of them, and their variance.

    The rollouts set each choice against the expert's, and go by the results alone.
    """

    def choose(view):
        return player.choose(view, Level.NORMAL, 1) if view.seat else style(view)

    history = played_out(seed, CLASSIC, choose=choose).history()
    own = [(r.view(0), m.cards) for r, m in history if not m.seat and not r.public.plays_itself]
    saved = []
    for view, chosen in own:
        best = player.choose(view, Level.EXPERT, 0, aim=Aim.POINTS)
        if not amounts_to_the_same(view, best, chosen):
            fresh = player.compare(view, Aim.POINTS, [best, chosen], PRICING_ROLLOUTS, FRESH_SEED)
            saved.append(fresh.points_saved(best, chosen))
    quick = sum(lapse.points for lapse in coaching.lapses(player, own, Aim.POINTS))
    return quick, sum(one.mean for one in saved), sum(one.error**2 for one in saved)


def given_away(player, rounds):
    every_round = []
    for name, style in styles(player).items():
        priced = [priced_both_ways(player, style, seed) for seed in range(2000, 2000 + rounds)]
        quick, slow, variance = map(sum, zip(*priced, strict=True))
        error = 1.96 * variance**0.5 / rounds
        show(name, f"{quick / rounds:.1f}, against {slow / rounds:.1f} ± {error:.1f} by rollouts")
        every_round += priced
    quick, slow, _ = zip(*every_round, strict=True)
    show("Correlation, round by round", f"{correlation(quick, slow):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200, help="with a reason")
    parser.add_argument("--rounds", type=int, default=20, help="in each style")
    arguments, player = parser.parse_args(), ComputerPlayer(cache=user_cache())
    if arguments.positions:
        reasons(player, arguments.positions)
    if arguments.rounds:
        given_away(player, arguments.rounds)

"""How often the AI makes a mistake that a person would notice."""

import argparse
from itertools import count, islice
from random import Random

import numpy as np

from benchmarks.figures import show
from bot.ai import coaching
from bot.ai.beliefs import deal_hidden_hands
from bot.ai.compiled import user_cache
from bot.ai.computer_player import ComputerPlayer
from bot.ai.simulator import after_each, as_seen
from bot.ai.standings import UNITS_A_ROUND
from bot.engine.cards import holds
from bot.engine.rules import STANDARD, Mode
from bot.lab.arena import play_game
from bot.levels import Aim, Level
from tests.ai.endings import endings
from tests.ai.situations import FOR_POINTS, FOR_THE_GAME, generated
from tests.support.positions import at_random

LEVELS = [Level.NORMAL, Level.HARD, Level.EXPERT]

PLAIN_POSITIONS = 30

BLUNDER = 4 / 26
"""As a share of the penalty points."""
SCREENING_WORLDS = 24
PRICING_WORLDS = 250


def wrong_cards(player, problems):
    def wrong(choose):
        return sum(not holds(right, *choose(view, aim)) for view, right, aim in problems)

    counts = {
        level: wrong(lambda view, aim, level=level: player.choose(view, level, 1, aim=aim))
        for level in LEVELS
    }
    if problems[0].aim is Aim.WIN:
        counts["hints"] = wrong(lambda view, _: coaching.explain(player, view).better)
        counts["network alone"] = wrong(lambda view, aim: next(iter(player.candidates(view, aim))))
    return ", ".join(f"{who} {n}" for who, n in counts.items()) + f", of {len(problems)}"


def kinds(player, positions):
    """A fifth of the settled positions are of each kind for the game, and the rest last tricks."""
    settled = (problem for problem in endings() if problem.right != problem.view.legal)
    show(
        "Last tricks that settle the game",
        wrong_cards(player, list(islice(settled, 3 * positions))),
    )
    for kind in FOR_THE_GAME + FOR_POINTS:
        problems = generated(kind, positions if kind in FOR_THE_GAME else PLAIN_POSITIONS)
        show(kind.__name__.replace("_", " "), wrong_cards(player, problems))


def normals_plays(player, rules):
    """Its real choices of a card, in whole games where two of the seats play at random."""
    for seed in count():
        rng, made = Random(seed), []

        def normal(round_, seat, made=made):
            choice = player.choose(view := round_.view(seat), Level.NORMAL, 1)
            made += [] if view.public.is_passing else [(view, choice)]
            return choice

        def careless(round_, seat, rng=rng):
            return at_random(rng)(round_.view(seat))

        play_game(rules, rng.sample([normal, normal, careless, careless], 4), rng)
        yield from made


def price(player, view, choice, rng):
    """The points that a card costs against the best one, as a share of the penalty points.

    The critic names the best card, and clears a card that costs under a third of a blunder.
    The rest are played to the end, in fresh worlds.
    """
    hunches, rules = player.candidates(view), view.public.rules
    cards = np.array([*choice, *(card for (card,) in hunches)])
    worlds = deal_hidden_hands(player.network, as_seen(view, Aim.POINTS), SCREENING_WORLDS, rng)
    after = after_each(cards[:, None], worlds)
    worths = player.network.outlook(after)[:, view.seat].reshape(len(cards), -1).mean(axis=1)
    if worths.max() - worths[0] < BLUNDER * UNITS_A_ROUND / 3:
        return 0
    best = (int(cards[worths.argmax()]),)
    comparison = player.compare(view, Aim.POINTS, [best, choice], 2 * PRICING_WORLDS, seed=2)
    return comparison.points_saved(best, choice).mean / rules.penalty_points


def blunders(player, mode, moves):
    rng, plays = np.random.default_rng(0), islice(normals_plays(player, STANDARD[mode]), moves)
    costly = [
        (view, choice) for view, choice in plays if price(player, view, choice, rng) > BLUNDER
    ]
    for_the_game = sum(
        choice == player.choose(view, Level.HARD) != player.choose(view, Level.HARD, aim=Aim.POINTS)
        for view, choice in costly
    )
    show(
        f"normal's blunders, {mode}", f"{len(costly)} of {moves}; {for_the_game} for the standings"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="of each kind for the game")
    parser.add_argument("--moves", type=int, default=3000, help="of normal's, in each mode")
    arguments, player = parser.parse_args(), ComputerPlayer(cache=user_cache())
    if arguments.positions:
        kinds(player, arguments.positions)
    for mode in Mode if arguments.moves else ():
        blunders(player, mode, arguments.moves)

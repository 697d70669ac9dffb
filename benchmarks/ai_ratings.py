"""The AI levels' fixed ratings: those that whole games among the levels would leave unchanged."""

import argparse
from functools import partial
from random import Random
from statistics import fmean

from benchmarks.figures import show
from bot.ai.compiled import user_cache
from bot.ai.computer_player import ComputerPlayer
from bot.club.ratings import AI_SIGMA, MODEL
from bot.domain.standings import Rating
from bot.engine.rules import STANDARD, Mode
from bot.lab.arena import play_game
from bot.levels import Level


def play(mode, games, with_expert, rollouts):
    computer, rng = ComputerPlayer(cache=user_cache()), Random("ratings")

    def player(level, round_, seat):
        return computer.choose(round_.view(seat), level, 0, rollouts)

    for number in range(games):
        quick = [Level.EASY, Level.NORMAL, Level.HARD]
        levels = rng.sample(
            [*quick, Level.EXPERT if number < with_expert else rng.choice(quick)], 4
        )
        game = play_game(STANDARD[mode], [partial(player, level) for level in levels], rng)
        yield levels, game.rules.places(game.totals)


def fit(games):
    """`normal` is pinned to a newcomer's rating."""
    mu = dict.fromkeys(Level, Rating().mu)
    for _ in range(60):
        drifts = {level: [] for level in Level}
        for levels, placed in games:
            before = [[MODEL.rating(mu[level], AI_SIGMA)] for level in levels]
            for level, (after,) in zip(levels, MODEL.rate(before, list(placed)), strict=True):
                drifts[level].append(after.mu - mu[level])
        mu = {level: mu[level] + 50 * fmean(drifts[level]) for level in Level}
    return {level: mu[level] - mu[Level.NORMAL] + Rating().mu for level in Level}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", type=Mode, default=Mode.CLASSIC)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--with-expert", type=int, default=150, help="how many of them")
    parser.add_argument("--rollouts", type=int, help="the expert's search budget")
    games = list(play(**vars(parser.parse_args())))
    for level, mu in fit(games).items():
        finishes = [p for ls, ps in games for one, p in zip(ls, ps, strict=True) if one is level]
        record = f"mean place {fmean(finishes):.2f} in {len(finishes)} games"
        show(level, f"mu {mu:.1f}, rating {Rating(mu).shown}, {record}")

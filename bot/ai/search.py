"""Looks ahead: the network plays each candidate on, in the same guesses at the hidden hands."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.beliefs import sample_worlds
from bot.ai.candidates import Hunch
from bot.ai.choices import Appraisal, Choice
from bot.ai.network import Network
from bot.ai.simulator import EVERY_CHOICE, advance, play_out, points
from bot.ai.standings import write_worths
from bot.ai.world import Floats, Worlds
from bot.engine.cards import CardSet, set_of
from bot.engine.rules import MAX_PLAYERS
from bot.engine.seats import NOBODY
from bot.engine.views import SeatView
from bot.levels import Aim

Numbers: TypeAlias = NDArray[np.floating[Any]]

STAGES = (0.1, 0.2, 0.3, 0.4)
"""The budget's share at each stage. Candidates that are clearly behind drop out in between."""
CLEARLY = 1.6
"""In standard errors."""
FEWEST_WORLDS = 8

CHOICES_BETWEEN_GUESSES = (4, 4, EVERY_CHOICE)
"""A rollout is worth the mean of two of the critic's guesses and the result. The guesses take out
much of the luck, and the result keeps the critic honest about moons."""

# How far to believe the network before any rollout, in units of worth.
WORTH_PER_LOG_CHANCE = 0.018
HUNCH_ERROR = 0.15
HOPELESS_LOG_CHANCE = -10.0
LASTING_WORTH_PER_LOG_CHANCE = 0.007
"""The critic has errors that no number of worlds evens out, so some of the hunch always stands."""


def best_choice(
    network: Network,
    view: SeatView,
    aim: Aim,
    candidates: Mapping[Choice, Hunch],
    rollouts: int,
    rng: np.random.Generator,
) -> Choice:
    """The choice with the most worth."""
    favourite = max(candidates.values()).log_chance
    alive = [c for c in candidates if candidates[c].log_chance > favourite + HOPELESS_LOG_CHANCE]
    worths, log_weights = np.empty((len(alive), 0)), np.empty(0)
    for share in STAGES:
        if len(alive) == 1:
            break
        count = max(FEWEST_WORLDS, int(share * rollouts) // len(alive))
        worlds, more_weights = sample_worlds(network, view, aim, count, rng)
        guessed = _guess_worths(network, _after_each(alive, worlds))[:, view.seat]
        worths = np.hstack([worths, guessed.reshape(len(alive), count)])
        log_weights = np.append(log_weights, more_weights)
        contenders = _contenders(worths, log_weights, [candidates[choice] for choice in alive])
        alive, worths = [alive[i] for i in contenders], worths[contenders]
    return alive[0]


def appraise(
    network: Network,
    view: SeatView,
    aim: Aim,
    candidates: Mapping[Choice, Hunch],
    sound: CardSet,
    rollouts: int,
    rng: np.random.Generator,
) -> list[Appraisal]:
    """Every candidate's points. First is the best among the `sound` cards."""
    choices, count = list(candidates), max(FEWEST_WORLDS, rollouts // len(candidates))
    worlds, log_weights = sample_worlds(network, view, aim, count, rng)
    worlds = _after_each(choices, worlds)
    worths = _guess_worths(network, worlds)[:, view.seat].reshape(len(choices), count)

    eligible = [i for i, choice in enumerate(choices) if not set_of(choice) & ~sound]
    eligible = eligible or list(range(len(choices)))
    hunches = [candidates[choices[i]] for i in eligible]
    best = eligible[_contenders(worths[eligible], log_weights, hunches)[0]]
    own = points(worlds)[:, view.seat].reshape(len(choices), count)
    extra, variance = _weighted_mean(own - own[best], log_weights)
    columns = _weighted_mean(own, log_weights)[0], extra, np.sqrt(variance)
    appraisals = list(map(Appraisal, choices, *(column.tolist() for column in columns)))
    return [appraisals.pop(best), *sorted(appraisals, key=lambda other: other.extra)]


def _after_each(choices: Sequence[Choice], worlds: Worlds) -> Worlds:
    """All the worlds after the first choice, then all after the second, and so on."""
    after = np.tile(worlds, len(choices))
    for cards in np.array(choices).T:
        advance(after, cards.repeat(len(worlds)))
    return after


def _guess_worths(network: Network, worlds: Worlds) -> Floats:
    """By world and seat. It plays the worlds to the end."""
    guesses = []
    for further in CHOICES_BETWEEN_GUESSES:
        play_out(worlds, network.best_cards, further)
        guesses.append(network.written(write_worths, worlds, MAX_PLAYERS))
        if (unsettled := worlds["turn"] != NOBODY).any():
            guesses[-1][unsettled] = network.outlook(worlds[unsettled])
    mean: Floats = np.mean(guesses, axis=0)
    return mean


def _contenders(worths: Numbers, log_weights: Numbers, hunches: Sequence[Hunch]) -> list[int]:
    """The best candidate, then those that might yet prove better. `worths` has a row for each."""
    log_chances = np.array([hunch.log_chance for hunch in hunches])
    priors, doubt = WORTH_PER_LOG_CHANCE * log_chances, HUNCH_ERROR**2
    worths = worths + LASTING_WORTH_PER_LOG_CHANCE * log_chances[:, None]
    gaps, noise = _weighted_mean(worths - worths[0], log_weights, doubt / 2)
    trust = doubt / (doubt + noise)
    estimates = trust * gaps + (1 - trust) * (priors - priors[0])
    best = int(estimates.argmax())
    _, noise = _weighted_mean(worths - worths[best], log_weights, doubt / 2)
    close = estimates + CLEARLY * np.sqrt(noise * doubt / (noise + doubt)) > estimates[best]
    return [best, *(int(i) for i in np.flatnonzero(close) if i != best)]


def _weighted_mean(
    values: Numbers, log_weights: Numbers, unseen_variance: float = 0
) -> tuple[Numbers, Numbers]:
    """Each row's mean over the worlds, and the variance of that mean.

    A few worlds can all miss the rare disaster that matters, which `unseen_variance` allows for.
    """
    weights = np.exp(log_weights - np.logaddexp.reduce(log_weights))
    variance = values.var(axis=1, ddof=1) + unseen_variance
    return values @ weights, variance * (weights @ weights)

"""Looks ahead: the network plays each candidate on, in the same guesses at the hidden hands."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.ai.beliefs import sample_worlds
from bot.ai.candidates import Hunches
from bot.ai.choices import Choice
from bot.ai.network import Network
from bot.ai.simulator import EVERY_CHOICE, after_each, play_out
from bot.ai.standings import write_worths
from bot.ai.world import Floats, Worlds
from bot.engine.rules import MAX_PLAYERS
from bot.engine.seats import NOBODY
from bot.engine.views import SeatView
from bot.levels import Aim

type Numbers = NDArray[np.floating[Any]]

STAGES = (0.1, 0.2, 0.3, 0.4)
"""The budget's share at each stage. Candidates that are clearly behind drop out in between."""
CLEARLY = 1.6
"""In standard errors."""
FEWEST_WORLDS = 8
LATE_HAND = 7
"""With so few cards every one is tried, for the network can be both sure and badly wrong."""

CHOICES_BETWEEN_GUESSES = (8, 8, EVERY_CHOICE)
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
    candidates: Hunches,
    rollouts: int,
    rng: np.random.Generator,
) -> Choice:
    """The choice with the most worth."""
    hopeless = max(candidates.values()) + HOPELESS_LOG_CHANCE
    is_late = view.hand.bit_count() <= LATE_HAND
    alive = [choice for choice in candidates if is_late or candidates[choice] > hopeless]
    worths, log_weights, spent = np.empty((len(alive), 0)), np.empty(0), 0
    for share in STAGES:
        if len(alive) == 1 or spent >= rollouts:
            break
        count = max(FEWEST_WORLDS, int(share * rollouts) // len(alive))
        spent += count * len(alive)
        worlds, more_weights = sample_worlds(network, view, aim, count, rng)
        guessed = guess_worths(network, after_each(alive, worlds))[:, view.seat]
        worths = np.hstack([worths, guessed.reshape(len(alive), count)])
        log_weights = np.append(log_weights, more_weights)
        kept = contenders(worths, log_weights, [max(candidates[c], hopeless) for c in alive])
        alive, worths = [alive[i] for i in kept], worths[kept]
    return alive[0]


def guess_worths(network: Network, worlds: Worlds) -> Floats:
    """By world and seat. It plays the worlds to the end."""
    guesses = []
    for further in CHOICES_BETWEEN_GUESSES:
        play_out(worlds, network.best_cards, further)
        guesses.append(network.written(write_worths, worlds, MAX_PLAYERS))
        if (unsettled := worlds["turn"] != NOBODY).any():
            guesses[-1][unsettled] = network.outlook(worlds[unsettled])
    mean: Floats = np.mean(guesses, axis=0)
    return mean


def contenders(worths: Numbers, log_weights: Numbers, hunches: Sequence[float]) -> list[int]:
    """The best candidate, then those that might yet prove better. `worths` has a row for each."""
    log_chances = np.array(hunches)
    priors, doubt = WORTH_PER_LOG_CHANCE * log_chances, HUNCH_ERROR**2
    worths = worths + LASTING_WORTH_PER_LOG_CHANCE * log_chances[:, None]
    gaps, noise = weighted_mean(worths - worths[0], log_weights, doubt / 2)
    trust = doubt / (doubt + noise)
    estimates = trust * gaps + (1 - trust) * (priors - priors[0])
    best = int(estimates.argmax())
    _, noise = weighted_mean(worths - worths[best], log_weights, doubt / 2)
    close = estimates + CLEARLY * np.sqrt(noise * doubt / (noise + doubt)) > estimates[best]
    return [best, *(int(i) for i in np.flatnonzero(close) if i != best)]


def weighted_mean(
    values: Numbers, log_weights: Numbers, unseen_variance: float = 0
) -> tuple[Numbers, Numbers]:
    """Each row's mean over the worlds, and the variance of that mean.

    A few worlds can all miss the rare disaster that matters, which `unseen_variance` allows for.
    """
    weights = np.exp(log_weights - np.logaddexp.reduce(log_weights))
    variance = values.var(axis=1, ddof=1) + unseen_variance
    return values @ weights, variance * (weights @ weights)

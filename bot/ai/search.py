"""Looks ahead: the network plays each candidate on, in the same guesses at the hidden hands."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.ai.beliefs import sample_worlds
from bot.ai.candidates import Hunch
from bot.ai.choices import Appraisal, Choice
from bot.ai.network import Network
from bot.ai.simulator import advance, play_out, points
from bot.ai.standings import write_worths
from bot.ai.world import Floats, Worlds
from bot.engine.cards import CardSet, set_of
from bot.engine.rules import MAX_PLAYERS
from bot.engine.seats import NOBODY

STAGES = (0.15, 0.3, 0.55)
"""The budget's share at each stage. Candidates that are clearly behind drop out in between."""
CLEARLY = 1.6
"""In standard errors."""
FEWEST_WORLDS = 3

CHOICES_BETWEEN_GUESSES = (0, 4, 4)
"""How many choices are played before each of the critic's guesses. Their mean is far less noisy
than playing to the end, and leans less on the others playing just as the network would."""

# How far to believe the network before any rollout, in units of worth.
WORTH_PER_LOG_CHANCE = 0.018
HUNCH_ERROR = 0.15
HOPELESS_LOG_CHANCE = -12.0
LASTING_WORTH_PER_LOG_CHANCE = 0.0045
"""The critic has errors that no number of worlds evens out, so some of the hunch always stands."""


def best_choice(
    network: Network,
    seen: Worlds,
    candidates: Mapping[Choice, Hunch],
    rollouts: int,
    rng: np.random.Generator,
) -> Choice:
    """The choice with the most worth, in the world that `as_seen` made of a view."""
    favourite = max(candidates.values()).log_chance
    alive = [c for c in candidates if candidates[c].log_chance > favourite + HOPELESS_LOG_CHANCE]
    worths = np.empty((len(alive), 0))
    for share in STAGES:
        if len(alive) == 1:
            break
        count = max(FEWEST_WORLDS, int(share * rollouts) // len(alive))
        worlds = _after_each(alive, sample_worlds(network, seen, count, rng))
        guessed = _guess_worths(network, worlds)[:, seen["turn"][0]]
        worths = np.hstack([worths, guessed.reshape(len(alive), count)])
        contenders = _contenders(worths, [candidates[choice] for choice in alive])
        alive, worths = [alive[i] for i in contenders], worths[contenders]
    return alive[0]


def appraise(
    network: Network,
    seen: Worlds,
    candidates: Mapping[Choice, Hunch],
    sound: CardSet,
    rollouts: int,
    rng: np.random.Generator,
) -> list[Appraisal]:
    """Every candidate's points, played to the end. First is the best among the `sound` cards."""
    choices, seat = list(candidates), seen["turn"][0]
    count = max(FEWEST_WORLDS, rollouts // len(choices))
    worlds = _after_each(choices, sample_worlds(network, seen, count, rng))
    worths = _guess_worths(network, worlds)[:, seat].reshape(len(choices), count)
    play_out(worlds, network.best_cards)

    eligible = [i for i, choice in enumerate(choices) if not set_of(choice) & ~sound]
    eligible = eligible or list(range(len(choices)))
    best = eligible[_contenders(worths[eligible], [candidates[choices[i]] for i in eligible])[0]]
    own = points(worlds)[:, seat].reshape(len(choices), count)
    extra = own - own[best]
    errors = extra.std(axis=1, ddof=1) / np.sqrt(count)
    columns = own.mean(axis=1).tolist(), extra.mean(axis=1).tolist(), errors.tolist()
    appraisals = list(map(Appraisal, choices, *columns))
    return [appraisals.pop(best), *sorted(appraisals, key=lambda other: other.extra)]


def _after_each(choices: Sequence[Choice], worlds: Worlds) -> Worlds:
    """All the worlds after the first choice, then all after the second, and so on."""
    after = np.tile(worlds, len(choices))
    for cards in np.array(choices).T:
        advance(after, cards.repeat(len(worlds)))
    return after


def _guess_worths(network: Network, worlds: Worlds) -> Floats:
    """By world and seat. It plays the worlds on a little."""
    guesses = []
    for further in CHOICES_BETWEEN_GUESSES:
        play_out(worlds, network.best_cards, further)
        guesses.append(network.written(write_worths, worlds, MAX_PLAYERS))
        if (unsettled := worlds["turn"] != NOBODY).any():
            guesses[-1][unsettled] = network.outlook(worlds[unsettled])
    mean: Floats = np.mean(guesses, axis=0)
    return mean


def _contenders(worths: NDArray[Any], hunches: Sequence[Hunch]) -> list[int]:
    """The best candidate, then those that might yet prove better. `worths` has a row for each."""
    log_chances = np.array([hunch.log_chance for hunch in hunches])
    priors, doubt, count = WORTH_PER_LOG_CHANCE * log_chances, HUNCH_ERROR**2, worths.shape[1]
    worths = worths + LASTING_WORTH_PER_LOG_CHANCE * log_chances[:, None]
    gaps = worths - worths[0]
    trust = doubt / (doubt + gaps.var(axis=1, ddof=1) / count)
    estimates = trust * gaps.mean(axis=1) + (1 - trust) * (priors - priors[0])
    best = int(estimates.argmax())
    # A few worlds can all miss the rare disaster that matters, so no noise is taken to be zero.
    noise = ((worths - worths[best]).var(axis=1, ddof=1) + doubt / 2) / count
    close = estimates + CLEARLY * np.sqrt(noise * doubt / (noise + doubt)) > estimates[best]
    return [best, *(int(i) for i in np.flatnonzero(close) if i != best)]

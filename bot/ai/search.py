"""Looks ahead: the network plays each candidate out, on the same guesses at the hidden hands."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.ai.beliefs import sample_worlds
from bot.ai.choices import Appraisal, Choice
from bot.ai.common_sense import sensible_cards
from bot.ai.network import Network, point_unit
from bot.ai.simulator import EVERY_CHOICE, Floats, Worlds, advance, as_seen, play_out, points
from bot.ai.standings import may_end_the_game, worth
from bot.engine.cards import set_of
from bot.engine.seats import NOBODY
from bot.engine.views import SeatView
from bot.levels import Aim

STAGES = (0.15, 0.3, 0.55)
"""The budget's share at each stage. Candidates that are clearly behind drop out in between."""
CLEARLY = 1.6
"""In standard errors."""

CHOICES_BETWEEN_GUESSES = (0, 4, 4)
"""The choices played before each of the critic's guesses. Their mean is far less noisy than
playing on, and leans less on the others playing just as the network would."""

# What the network's opinion says about a candidate's worth in classic points, before any rollout.
POINTS_PER_LOG_CHANCE = 0.12
OPINION_ERROR = 1.0
HOPELESS_LOG_CHANCE = 12
LASTING_POINTS_PER_LOG_CHANCE = 0.03
"""The critic has errors that no number of worlds evens out, so some of that opinion stands."""


def best_choice(
    network: Network,
    view: SeatView,
    candidates: Mapping[Choice, float],
    rollouts: int,
    rng: np.random.Generator,
    aim: Aim,
) -> Choice:
    """The choice that does most for the seat's standing in the game."""
    # The network and the critic know nothing of the totals, so near the end neither is trusted.
    decisive = aim is Aim.WIN and may_end_the_game(view)
    alive = _sensible(view, list(candidates), aim)
    alive = [
        c for c in alive if decisive or candidates[c] > candidates[alive[0]] - HOPELESS_LOG_CHANCE
    ]
    worths = np.empty((len(alive), 0))
    for share in STAGES:
        if len(alive) == 1:
            break
        count = max(3, int(share * rollouts) // len(alive))
        outcomes = _roll_out(network, view, alive, count, rng, to_the_end=decisive)
        worths = np.hstack([worths, [worth(view, outcome, aim) for outcome in outcomes]])
        opinions = np.array([candidates[choice] for choice in alive])
        tolls = (0 if decisive else LASTING_POINTS_PER_LOG_CHANCE) * _scale(view) * opinions
        contenders = _contenders(view, worths + tolls[:, None], opinions)
        alive, worths = [alive[i] for i in contenders], worths[contenders]
    return alive[0]


def appraise(
    network: Network,
    view: SeatView,
    candidates: Mapping[Choice, float],
    rollouts: int,
    rng: np.random.Generator,
) -> list[Appraisal]:
    """Every candidate's points, with the one that does most for the seat's standing first."""
    choices, count = list(candidates), max(3, rollouts // len(candidates))
    outcomes = _roll_out(network, view, choices, count, rng, to_the_end=True)
    eligible = [choices.index(choice) for choice in _sensible(view, choices, Aim.WIN)]
    worths = np.array([worth(view, outcomes[i], Aim.WIN) for i in eligible])
    opinions = np.array([candidates[choices[i]] for i in eligible])
    best = eligible[_contenders(view, worths, opinions)[0]]
    own = outcomes[:, :, view.seat]
    extra = own - own[best]
    errors = extra.std(axis=1, ddof=1) / np.sqrt(count)
    columns = own.mean(axis=1).tolist(), extra.mean(axis=1).tolist(), errors.tolist()
    appraisals = list(map(Appraisal, choices, *columns))
    return [appraisals.pop(best), *sorted(appraisals, key=lambda other: other.extra)]


def _sensible(view: SeatView, choices: list[Choice], aim: Aim) -> list[Choice]:
    cards = sensible_cards(view, minding_the_game=aim is Aim.WIN)
    return [choice for choice in choices if not set_of(choice) & ~cards] or choices


def _roll_out(
    network: Network,
    view: SeatView,
    choices: Sequence[Choice],
    count: int,
    rng: np.random.Generator,
    *,
    to_the_end: bool,
) -> Floats:
    """The round's points, by choice, guessed world and seat."""
    worlds = np.tile(sample_worlds(network, as_seen(view), count, rng), len(choices))
    for cards in np.array(choices).T:
        advance(worlds, cards.repeat(count))
    guesses = []
    for further in (EVERY_CHOICE,) if to_the_end else CHOICES_BETWEEN_GUESSES:
        play_out(worlds, network.best_cards, further)
        guesses.append(_expected_points(network, worlds))
    outcomes: Floats = np.mean(guesses, axis=0)
    return outcomes.reshape(len(choices), count, 4)


def _expected_points(network: Network, worlds: Worlds) -> Floats:
    """Right but for a shift that all seats share: the critic guesses only their differences."""
    scored, unsettled = points(worlds), worlds["turn"] != NOBODY
    if unsettled.any():
        open_ = worlds[unsettled]
        scored[unsettled] = (1 - network.outlook(open_)) * point_unit(open_)
    return scored


def _scale(view: SeatView) -> float:
    """What a classic point comes to in this mode."""
    return view.public.rules.penalty_points / 26


def _contenders(view: SeatView, worths: NDArray[Any], opinions: NDArray[Any]) -> list[int]:
    """The best candidate, then those that might yet prove better."""
    scale = _scale(view)
    priors, doubt = scale * POINTS_PER_LOG_CHANCE * opinions, (scale * OPINION_ERROR) ** 2
    gaps = worths - worths[0]
    trust = doubt / (doubt + gaps.var(axis=1, ddof=1) / gaps.shape[1])
    estimates = trust * gaps.mean(axis=1) + (1 - trust) * (priors - priors[0])
    best = int(estimates.argmax())
    # A few worlds can all miss the rare disaster that matters, so no noise is taken to be zero.
    noise = ((worths - worths[best]).var(axis=1, ddof=1) + doubt / 2) / gaps.shape[1]
    close = estimates + CLEARLY * np.sqrt(noise * doubt / (noise + doubt)) > estimates[best]
    return [best, *(int(i) for i in np.flatnonzero(close) if i != best)]

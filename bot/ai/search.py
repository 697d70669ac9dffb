"""Looks ahead: the network plays each candidate out, on the same guesses at the hidden hands."""

from collections.abc import Mapping, Sequence

import numpy as np

from bot.ai.beliefs import sample_worlds
from bot.ai.choices import Appraisal, Choice
from bot.ai.network import Network
from bot.ai.simulator import Floats, advance, as_seen, play_out, points
from bot.ai.standings import worth
from bot.engine.views import SeatView

STAGES = (0.2, 0.3, 0.5)
"""The budget's share at each stage. Candidates that are clearly behind drop out in between."""
CLEARLY = 1.5
"""In standard errors."""

# What the network's opinion says about a candidate's worth, before any rollout.
WORTH_OF_A_NAT = 0.1
OPINION_ERROR = 0.4


def search(
    network: Network,
    view: SeatView,
    candidates: Mapping[Choice, float],
    rollouts: int,
    rng: np.random.Generator,
    *,
    thorough: bool = False,
) -> list[Appraisal]:
    """The choice that does most for the seat's standing first. If `thorough`, none drops out."""
    choices, opinions = list(candidates), WORTH_OF_A_NAT * np.array(list(candidates.values()))
    outcomes = [np.empty((0, 4), np.float32) for _ in choices]
    alive = list(range(len(choices)))
    for share in (1.0,) if thorough else STAGES:
        worlds = max(2, int(share * rollouts) // len(alive))
        played = roll_out(network, view, [choices[i] for i in alive], worlds, rng)
        for i, new in zip(alive, played, strict=True):
            outcomes[i] = np.concatenate([outcomes[i], new])
        worths = np.array([worth(view, outcomes[i]) for i in alive])
        alive = [alive[i] for i in _contenders(worths, opinions[alive])]
        if len(alive) == 1:
            break

    best = outcomes[alive[0]][:, view.seat]
    appraisals = []
    for choice, outcome in zip(choices, outcomes, strict=True):
        extra = outcome[:, view.seat] - best[: len(outcome)]
        error = extra.std(ddof=1) / np.sqrt(len(extra))
        expected = best.mean() + extra.mean()
        appraisals.append(Appraisal(choice, float(expected), float(extra.mean()), float(error)))
    return [appraisals.pop(alive[0]), *sorted(appraisals, key=lambda other: other.extra)]


def roll_out(
    network: Network,
    view: SeatView,
    choices: Sequence[Choice],
    count: int,
    rng: np.random.Generator,
) -> Floats:
    """The round's points, by choice, guessed world and seat."""
    worlds = np.tile(sample_worlds(network, as_seen(view), count, rng), len(choices))
    for cards in np.array(choices).T:
        advance(worlds, cards.repeat(count))
    play_out(worlds, network.best_cards)
    return points(worlds).reshape(len(choices), count, 4)


def _contenders(worths: Floats, opinions: Floats) -> list[int]:
    """The best candidate, then those that might yet prove better. The first is the favourite."""
    gaps = worths - worths[0]
    variances = gaps.var(axis=1, ddof=1) / gaps.shape[1]
    trust = OPINION_ERROR**2 / (OPINION_ERROR**2 + variances)
    estimates = trust * gaps.mean(axis=1) + (1 - trust) * (opinions - opinions[0])
    best = int(estimates.argmax())
    spread = (worths - worths[best]).var(axis=1, ddof=1) / gaps.shape[1]
    errors = np.sqrt(spread * OPINION_ERROR**2 / (OPINION_ERROR**2 + spread))
    close = estimates + CLEARLY * errors > estimates[best]
    return [best, *(int(i) for i in np.flatnonzero(close) if i != best)]

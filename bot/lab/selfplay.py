"""Rounds that the network plays against itself, and what each decision turned out to be worth."""

from typing import NamedTuple

import numpy as np
import torch

from bot.ai.network import advantages, by_seat
from bot.ai.simulator import Floats, Ints, Worlds, advance, blank_worlds, deal
from bot.engine.laws import NO_CARD, NOBODY
from bot.engine.rules import STANDARD, Mode, Moon, Passing, Rules
from bot.lab.model import Model, fast_arithmetic

SHARE_OF_PLUS = 0.2
SHARE_WITH_HOUSE_RULES = 0.25
ROUNDS_WITH_ONE_RULE_SET = 8


class Experience(NamedTuple):
    """A row for each decision."""

    worlds: Worlds
    cards: Ints
    log_chances: Floats
    gains: Floats
    """How much better the card turned out for its player than the critic expected."""
    values: Floats
    """What the critic should have said."""

    def rows(self, index: Ints) -> "Experience":
        return Experience(*(column.take(index, axis=0) for column in self))  # type: ignore[arg-type]

    @classmethod
    def joined(cls, parts: "list[Experience]") -> "Experience":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def varied_deals(count: int, rng: np.random.Generator) -> Worlds:
    """Mostly standard rules, with enough of the others to learn them too."""
    batches = []
    for _ in range(0, count, ROUNDS_WITH_ONE_RULE_SET):
        rules = _random_rules(rng)
        direction = rules.direction(int(rng.integers(1, 5)))
        batches.append(blank_worlds(rules, direction, ROUNDS_WITH_ONE_RULE_SET))
    worlds = np.concatenate(batches)
    deal(worlds, rng)
    return worlds


def gather(model: Model, rounds: int, decay: float, rng: np.random.Generator) -> Experience:
    """`decay` is GAE's λ: how far a decision is judged by what happened, not by the critic."""
    worlds = varied_deals(rounds, rng)
    steps = []
    with torch.no_grad(), fast_arithmetic(model):
        while len(open_ := np.flatnonzero(worlds["turn"] != NOBODY)):
            seen = worlds.take(open_)
            log_chances = model.player(seen)[0].log_softmax(1).cpu().numpy()
            chosen = _sample(log_chances, rng)
            expected = advantages(seen) + by_seat(seen, model.critic(seen).cpu().numpy())
            steps.append((open_, seen, chosen, log_chances[np.arange(len(seen)), chosen], expected))
            cards = np.full(len(worlds), NO_CARD)
            cards[open_] = chosen
            advance(worlds, cards)

    parts = []
    returns = advantages(worlds)
    for open_, seen, chosen, log_chance, expected in reversed(steps):
        from_turn = (np.arange(4) + seen["turn"][:, None]) % 4
        gains = (returns[open_] - expected)[np.arange(len(seen)), seen["turn"]]
        to_come = np.take_along_axis(returns[open_] - advantages(seen), from_turn, axis=1)
        parts.append(Experience(seen, chosen, log_chance, gains, to_come))
        returns[open_] = decay * returns[open_] + (1 - decay) * expected
    return Experience.joined(parts)


def _sample(log_chances: Floats, rng: np.random.Generator) -> Ints:
    cumulative = np.exp(log_chances).cumsum(axis=1)
    return np.argmax(cumulative > rng.random((len(cumulative), 1)) * cumulative[:, -1:], axis=1)  # type: ignore[no-any-return]


def _random_rules(rng: np.random.Generator) -> Rules:
    rules = STANDARD[Mode.PLUS if rng.random() < SHARE_OF_PLUS else Mode.CLASSIC]
    if rng.random() >= SHARE_WITH_HOUSE_RULES:
        return rules
    return rules.changed(
        passing=Passing.SCATTER if rng.random() < 0.35 else Passing.CYCLE,
        queen_breaks_hearts=rng.random() < 0.5,
        first_trick_points=rng.random() < 0.4,
        jack_of_diamonds=rng.random() < 0.6,
        moon=Moon.SUBTRACT if rng.random() < 0.3 else Moon.ADD,
    )

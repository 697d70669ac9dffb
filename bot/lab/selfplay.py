"""Rounds that the network plays against itself and its past, and what each decision was worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from bot.ai.network import advantages, by_seat
from bot.ai.simulator import Floats, Ints, Worlds, advance, blank_worlds, deal
from bot.engine.cards import NO_CARD
from bot.engine.rules import STANDARD, Mode, Moon, Passing, Rules
from bot.engine.seats import NOBODY
from bot.lab.model import Model, Player, fast_arithmetic

SHARE_OF_PLUS = 0.2
SHARE_WITH_HOUSE_RULES = 0.25
ROUNDS_WITH_ONE_RULE_SET = 8
SHARE_WITH_PAST_SELVES = 0.5
LIKELY = 0.015


class Experience(NamedTuple):
    """A row for each decision of the learner's."""

    worlds: Worlds
    cards: Ints
    chances: Floats
    edges: Floats
    """By card, how much better than average the critic thinks it is; 0 for an unlikely one."""
    surprises: Floats
    """How much better than that the card played turned out."""
    values: Floats
    """What the critic should have said."""
    learners: NDArray[np.bool_]
    """Which of those values are for the learner's seats. The critic learns no others."""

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


def gather(
    model: Model, past_selves: Sequence[Player], rounds: int, decay: float, rng: np.random.Generator
) -> Experience:
    """`decay` is λ: how far a decision is judged by what happened later, not by the critic.

    The critic values every likely card, not only the one played. That teaches the player about
    cards that it did not try, and takes the luck of its own dice out of the returns.
    """
    worlds = varied_deals(rounds, rng)
    rivals = past_selves or [model.player]
    players = model.player, rivals[int(rng.integers(len(rivals)))]
    learners = _learners_seats(len(worlds), rng) | (not past_selves)
    steps = []
    with torch.no_grad(), fast_arithmetic(model):
        while len(open_ := np.flatnonzero(worlds["turn"] != NOBODY)):
            seen = worlds.take(open_)
            chances, learning = np.empty((len(seen), 52), np.float32), learners[open_, seen["turn"]]
            for player, its_turn in zip(players, (learning, ~learning), strict=True):
                if its_turn.any():
                    chances[its_turn] = player(seen[its_turn])[0].softmax(1).cpu().numpy()
            chosen = _sample(chances, rng)
            steps.append((open_, seen, chosen, chances, *_look_ahead(model, seen, chances)))
            cards = np.full(len(worlds), NO_CARD)
            cards[open_] = chosen
            advance(worlds, cards)

    parts = []
    returns = advantages(worlds)
    for open_, seen, chosen, chances, expected, edges in reversed(steps):
        rows, turn = np.arange(len(seen)), seen["turn"]
        surprise = returns[open_] - expected - edges[rows, chosen]
        from_turn = (np.arange(4) + turn[:, None]) % 4
        to_come = np.take_along_axis(expected + surprise - advantages(seen), from_turn, axis=1)
        own = edges[rows, :, turn], surprise[rows, turn]
        ours = np.take_along_axis(learners[open_], from_turn, axis=1)
        part = Experience(seen, chosen, chances[rows, chosen], *own, to_come, ours)
        parts.append(part.rows(np.flatnonzero(ours[:, 0])))
        returns[open_] = expected + decay * surprise
    return Experience.joined(parts)


def _learners_seats(rounds: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    """By round and seat. At a mixed table a past self has one, two or three seats."""
    taken = rng.integers(1, 4, (rounds, 1)) * (rng.random((rounds, 1)) < SHARE_WITH_PAST_SELVES)
    return rng.permuted(np.arange(4) >= taken, axis=1)


def _look_ahead(model: Model, worlds: Worlds, chances: Floats) -> tuple[Floats, Floats]:
    """The advantage that each seat expects; and by card and seat, how playing it changes that."""
    rows, cards = np.nonzero(chances > LIKELY)
    after = worlds.take(rows)
    advance(after, np.ascontiguousarray(cards))
    outlook = advantages(after)
    outlook += (
        by_seat(after, model.critic(after).cpu().numpy()) * (after["turn"] != NOBODY)[:, None]
    )
    weights, starts = chances[rows, cards, None], np.flatnonzero(np.diff(rows, prepend=-1))
    expected = np.add.reduceat(weights * outlook, starts) / np.add.reduceat(weights, starts)
    edges = np.zeros((len(worlds), 52, 4), np.float32)
    edges[rows, cards] = outlook - expected[rows]
    return expected.astype(np.float32, copy=False), edges


def _sample(chances: Floats, rng: np.random.Generator) -> Ints:
    cumulative = chances.cumsum(axis=1)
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

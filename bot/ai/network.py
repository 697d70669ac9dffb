"""The trained networks, run in NumPy. `bot.lab.model` is the same arithmetic in PyTorch."""

from importlib import resources
from pathlib import Path
from typing import BinaryIO

import numpy as np

from bot.ai.features import Choices, encode_choices, encode_worlds
from bot.ai.simulator import Floats, Ints, Worlds, points

SHIPPED_WEIGHTS = resources.files("bot.ai") / "weights.npz"

BLOCKS = 3
BELIEFS = 4
"""For each card: the three other seats that might hold it, and whether it was passed."""


class Network:
    def __init__(self, weights: Path | BinaryIO) -> None:
        with np.load(weights) as saved:
            self._weights = {name: saved[name].T.astype(np.float32, order="C") for name in saved}

    @classmethod
    def shipped(cls) -> "Network":
        with SHIPPED_WEIGHTS.open("rb") as weights:
            return cls(weights)  # type: ignore[arg-type]

    def preferences(self, worlds: Worlds) -> Floats:
        """A logit for each world and card; minus infinity for a card that is not legal."""
        choices = encode_choices(worlds)
        logits = np.full((len(worlds), 52), -np.inf, np.float32)
        logits[choices.decision, choices.card] = self._score_cards(choices)
        return logits

    def best_cards(self, worlds: Worlds) -> Ints:
        best: Ints = self.preferences(worlds).argmax(axis=1)
        return best

    def beliefs(self, worlds: Worlds) -> Floats:
        """Logits by world, card and `BELIEFS`."""
        trunk = self._trunk("player", encode_choices(worlds).views)
        return self._layer("player.belief", trunk).reshape(-1, 52, BELIEFS)

    def outlook(self, worlds: Worlds) -> Floats:
        """By world and seat, the advantage that the critic expects at the end of the round."""
        to_come = self._layer("critic.value", self._trunk("critic", encode_worlds(worlds)))
        return advantages(worlds) + by_seat(worlds, to_come)

    def _score_cards(self, choices: Choices) -> Floats:
        trunk = self._trunk("player", choices.views)
        hidden = self._layer("player.facts", choices.facts)
        by_suit = self._layer("player.suits", trunk).reshape(-1, hidden.shape[1])
        hidden += by_suit[4 * choices.decision + choices.card // 13]
        hidden = _relu(self._layer("player.mix", _relu(hidden)))
        return self._layer("player.score", hidden)[:, 0]

    def _trunk(self, network: str, inputs: Floats) -> Floats:
        state = self._layer(f"{network}.trunk.entry", inputs)
        for block in range(BLOCKS):
            inner = _relu(self._layer(f"{network}.trunk.ups.{block}", state))
            state += self._layer(f"{network}.trunk.downs.{block}", inner)
        return _relu(state)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"]
        outputs += self._weights[f"{name}.bias"]
        return outputs


def point_unit(worlds: Worlds) -> Floats:
    """The points in one unit of advantage: a seat's fair share, so both modes weigh alike."""
    return np.asarray(worlds["rules"]["penalty_points"][:, None] / 4, np.float32)


def advantages(worlds: Worlds) -> Floats:
    """What the networks play for: the table's mean points so far, minus each seat's own."""
    scored = points(worlds)
    return (scored.mean(axis=1, keepdims=True) - scored) / point_unit(worlds)  # type: ignore[no-any-return]


def by_seat(worlds: Worlds, from_turn: Floats) -> Floats:
    """Columns counted from the seat on turn, put in seat order."""
    return np.take_along_axis(from_turn, (np.arange(4) - worlds["turn"][:, None]) % 4, axis=1)


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)

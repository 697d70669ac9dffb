"""The two networks: a player, who sees one seat's view, and a critic, who sees every hand."""

from abc import ABC, abstractmethod
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from bot.ai import features
from bot.ai.compiled import Kernel
from bot.ai.simulator import write_legal
from bot.ai.standings import write_worths
from bot.ai.world import Floats, Ints, Worlds
from bot.engine.rules import MAX_PLAYERS
from bot.engine.seats import NOBODY

SHIPPED_WEIGHTS = resources.files("bot.ai") / "weights.npz"
WEIGHTS_FOR_FOUR = resources.files("bot.ai") / "weights_for_four.npz"
"""Trained only on four seats, each for itself, playing for points. They price no cards."""

BLOCKS = 3
BELIEFS = features.CHAIRS
"""For each card: whether it was passed, then whether it is held in each of the other chairs."""


class Opinion[Array](NamedTuple):
    """A row for each legal card of each world."""

    decision: Array
    """Which world."""
    card: Array
    logit: Array
    """How much the player likes the card."""
    edge: Array
    """The worth that it expects of the card, less that of its own choice."""
    summary: Array
    """The trunk's output, with a row for each world."""


class Architecture[Array](ABC):
    """The arithmetic, written once. The bot runs it in NumPy, and training in PyTorch."""

    def opinion(self, worlds: Any) -> Opinion[Array]:
        """A trunk reads the view; then one small scorer, shared by all cards, rates each."""
        decision, card = self._nonzero(self.written(write_legal, worlds, 52, "bool"))
        facts = self._zeros(len(card), features.CARD_WIDTH, "float32")
        self.run(features.write_card, decision, card, worlds, facts)
        views = self.written(features.write_view, worlds, features.VIEW_WIDTH)

        summary = self._trunk("player", views)
        hidden = self._layer("player.facts", facts)
        by_suit = self._layer("player.suits", summary).reshape(-1, hidden.shape[1])
        hidden += self._rows(by_suit, 4 * decision + card // 13)
        hidden = self._relu(self._layer("player.mix", self._relu(hidden)))
        scores = self._layer("player.score", hidden)
        return Opinion(decision, card, scores[:, 0], scores[:, 1], summary)

    def beliefs(self, opinion: Opinion[Array]) -> Array:
        """Logits by world, card and `BELIEFS`."""
        logits: Array = self._layer("player.belief", opinion.summary).reshape(-1, 52, BELIEFS)
        return logits

    def outlook(self, worlds: Any) -> Array:
        """By world and seat, the worth that the critic expects at the end of the round."""
        everything = self.written(features.write_world, worlds, features.WORLD_WIDTH)
        by_chair = self._layer("critic.value", self._trunk("critic", everything))
        chairs = self.written(features.write_chairs, worlds, MAX_PLAYERS, "int64")
        to_come = self._columns(by_chair, chairs) * (self.turns(worlds) != NOBODY)[:, None]
        worths: Array = self.written(write_worths, worlds, MAX_PLAYERS) + to_come
        return worths

    def written(self, kernel: Kernel, worlds: Any, width: int, dtype: str = "float32") -> Any:
        """The row that a kernel writes for each world."""
        rows = self._zeros(len(worlds), width, dtype)
        self.run(kernel, worlds, rows)
        return rows

    def _trunk(self, network: str, inputs: Any) -> Any:
        state = self._layer(f"{network}.trunk.entry", inputs)
        for block in range(BLOCKS):
            inner = self._relu(self._layer(f"{network}.trunk.ups.{block}", state))
            change = self._layer(f"{network}.trunk.downs.{block}", inner)
            change += state
            state = change
        return self._relu(state)

    @abstractmethod
    def run(self, kernel: Kernel, *arrays: Any) -> None: ...
    @abstractmethod
    def turns(self, worlds: Any) -> Any: ...
    @abstractmethod
    def _layer(self, name: str, inputs: Any) -> Any: ...
    @abstractmethod
    def _relu(self, values: Any) -> Any: ...
    @abstractmethod
    def _zeros(self, rows: int, columns: int, dtype: str) -> Any: ...
    @abstractmethod
    def _nonzero(self, mask: Any) -> Any: ...
    @abstractmethod
    def _rows(self, table: Any, index: Any) -> Any: ...
    @abstractmethod
    def _columns(self, table: Any, index: Any) -> Any: ...


class Network(Architecture[Any]):
    """Trained weights, run in NumPy."""

    def __init__(self, weights: Path | BinaryIO) -> None:
        with np.load(weights) as saved:
            self._weights = {name: saved[name].T.astype(np.float32, order="C") for name in saved}

    @classmethod
    def shipped(cls, file: Traversable = SHIPPED_WEIGHTS) -> Network:
        with file.open("rb") as weights:
            return cls(weights)  # type: ignore[arg-type]

    def by_card(self, worlds: Worlds) -> tuple[Floats, Floats]:
        """Logits and edges, by world and card; minus infinity for a card that is not legal."""
        opinion = self.opinion(worlds)
        logits, edges = np.full((2, len(worlds), 52), -np.inf, np.float32)
        logits[opinion.decision, opinion.card] = opinion.logit
        edges[opinion.decision, opinion.card] = opinion.edge
        return logits, edges

    def best_cards(self, worlds: Worlds) -> Ints:
        best: Ints = self.by_card(worlds)[0].argmax(axis=1)
        return best

    def run(self, kernel: Kernel, *arrays: Any) -> None:
        kernel(*arrays)

    def turns(self, worlds: Worlds) -> Any:
        return worlds["turn"]

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"]
        outputs += self._weights[f"{name}.bias"]
        return outputs

    def _relu(self, values: Floats) -> Floats:
        return np.maximum(values, 0, out=values)

    def _zeros(self, rows: int, columns: int, dtype: str) -> Any:
        return np.zeros((rows, columns), dtype)

    def _nonzero(self, mask: Any) -> Any:
        return np.divmod(np.flatnonzero(mask), mask.shape[1])

    def _rows(self, table: Floats, index: Ints) -> Floats:
        return table.take(index, axis=0)

    def _columns(self, table: Floats, index: Ints) -> Floats:
        return np.take_along_axis(table, index, axis=1)

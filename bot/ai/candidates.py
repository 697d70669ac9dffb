"""The moves that are worth a look, with the network's opinion of each."""

from collections import defaultdict

import numpy as np

from bot.ai.choices import Choice, amounts_to_the_same
from bot.ai.network import Network
from bot.ai.simulator import Floats, as_seen
from bot.engine.cards import each, set_of
from bot.engine.rules import Direction
from bot.engine.views import SeatView

PASSES_FOLLOWED = 24
PASSES_KEPT = 6


def candidates(network: Network, view: SeatView) -> dict[Choice, float]:
    """Each with the log of the network's chance of choosing it. Its favourite comes first."""
    chances = _passes(network, view) if view.public.is_passing else _plays(network, view)
    best_first = sorted(chances, key=chances.__getitem__, reverse=True)
    return {choice: chances[choice] for choice in best_first}


def _plays(network: Network, view: SeatView) -> dict[Choice, float]:
    (chances,) = _log_softmax(network.preferences(as_seen(view)))
    merged: dict[Choice, float] = {}
    for card in sorted(each(view.legal), key=lambda card: -chances[card]):
        twin = next((c for c in merged if amounts_to_the_same(view, c, (card,))), (card,))
        merged[twin] = float(np.logaddexp(merged.get(twin, -np.inf), chances[card]))
    return merged


def _passes(network: Network, view: SeatView) -> dict[Choice, float]:
    ordered = view.public.direction is Direction.SCATTER
    partial: dict[Choice, float] = {(): 0}
    for _ in range(3):
        worlds = np.concatenate([as_seen(view, picked) for picked in partial])
        longer: dict[Choice, float] = defaultdict(lambda: -np.inf)
        for picked, chances in zip(partial, _log_softmax(network.preferences(worlds)), strict=True):
            for card in each(view.hand & ~set_of(picked)):
                choice = (*picked, card) if ordered else tuple(sorted((*picked, card)))
                longer[choice] = float(
                    np.logaddexp(longer[choice], partial[picked] + chances[card])
                )
        partial = dict(sorted(longer.items(), key=lambda item: -item[1])[:PASSES_FOLLOWED])
    return dict(list(partial.items())[:PASSES_KEPT])


def _log_softmax(logits: Floats) -> Floats:
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

"""The moves that are worth a look, with the network's opinion of each."""

from typing import NamedTuple

import numpy as np

from bot.ai.choices import Choice, amounts_to_the_same
from bot.ai.network import Network
from bot.ai.simulator import as_seen
from bot.ai.world import WORLD, Floats, Worlds
from bot.engine.cards import each, set_of
from bot.engine.rules import PASS_SIZE, Direction
from bot.engine.views import SeatView
from bot.levels import Aim

PASSES_FOLLOWED = 24
PASSES_KEPT = 6


class Hunch(NamedTuple):
    """What the network thinks of a choice, without looking ahead."""

    log_chance: float
    """Of its making that choice."""
    edge: float
    """The worth that it expects of the choice, less that of its own play."""

    def pooled_with(self, twin: "Hunch | None") -> "Hunch":
        """For two ways to make what is really one choice."""
        if twin is None:
            return self
        return Hunch(float(np.logaddexp(self.log_chance, twin.log_chance)), max(self, twin).edge)


def candidates(network: Network, view: SeatView, aim: Aim) -> dict[Choice, Hunch]:
    """The network's favourite comes first."""
    return _best_first((_passes if view.public.is_passing else _plays)(network, view, aim))


def _plays(network: Network, view: SeatView, aim: Aim) -> dict[Choice, Hunch]:
    (log_chances,), (edges,) = _hunches(network, as_seen(view, aim))
    found: dict[Choice, Hunch] = {}
    for card in sorted(each(view.legal), key=lambda card: -log_chances[card]):
        twin = next((c for c in found if amounts_to_the_same(view, c, (card,))), (card,))
        hunch = Hunch(float(log_chances[card]), float(edges[card]))
        found[twin] = hunch.pooled_with(found.get(twin))
    return found


def _passes(network: Network, view: SeatView, aim: Aim) -> dict[Choice, Hunch]:
    """A beam search over the three picks."""
    ordered = view.public.direction is Direction.SCATTER
    beam: dict[Choice, Hunch] = {(): Hunch(0, 0)}
    for _ in range(PASS_SIZE):
        worlds = np.concatenate([as_seen(view, aim, picked) for picked in beam], dtype=WORLD)
        longer: dict[Choice, Hunch] = {}
        rows = zip(
            beam.items(), *(part.tolist() for part in _hunches(network, worlds)), strict=True
        )
        for (picked, so_far), log_chances, edges in rows:
            for card in each(view.hand & ~set_of(picked)):
                choice = (*picked, card) if ordered else tuple(sorted((*picked, card)))
                hunch = Hunch(so_far.log_chance + log_chances[card], so_far.edge + edges[card])
                longer[choice] = hunch.pooled_with(longer.get(choice))
        beam = _best_first(longer, PASSES_FOLLOWED)
    return _best_first(beam, PASSES_KEPT)


def _hunches(network: Network, worlds: Worlds) -> tuple[Floats, Floats]:
    logits, edges = network.by_card(worlds)
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True), edges


def _best_first(hunches: dict[Choice, Hunch], most: int | None = None) -> dict[Choice, Hunch]:
    return dict(sorted(hunches.items(), key=lambda item: item[1], reverse=True)[:most])

"""The moves that are worth a look, with the network's opinion of each."""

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

type Hunches = dict[Choice, float]
"""The log of the chance that the network would make each choice, without looking ahead."""


def candidates(network: Network, view: SeatView, aim: Aim) -> Hunches:
    """The network's favourite comes first. Ways to make what is really one choice are pooled."""
    return _best_first((_passes if view.public.is_passing else _plays)(network, view, aim))


def _plays(network: Network, view: SeatView, aim: Aim) -> Hunches:
    (log_chances,) = _log_chances(network, as_seen(view, aim))
    found: Hunches = {}
    for card in sorted(each(view.legal), key=lambda card: -log_chances[card]):
        twin = next((c for c in found if amounts_to_the_same(view, c, (card,))), (card,))
        _pool(found, twin, log_chances[card])
    return found


def _passes(network: Network, view: SeatView, aim: Aim) -> Hunches:
    """A beam search over the three picks."""
    ordered = view.public.direction is Direction.SCATTER
    beam: Hunches = {(): 0}
    for _ in range(PASS_SIZE):
        worlds = np.concatenate([as_seen(view, aim, picked) for picked in beam], dtype=WORLD)
        longer: Hunches = {}
        for picked, log_chances in zip(beam, _log_chances(network, worlds), strict=True):
            for card in each(view.hand & ~set_of(picked)):
                choice = (*picked, card) if ordered else tuple(sorted((*picked, card)))
                _pool(longer, choice, beam[picked] + log_chances[card])
        beam = _best_first(longer, PASSES_FOLLOWED)
    return _best_first(beam, PASSES_KEPT)


def _log_chances(network: Network, worlds: Worlds) -> Floats:
    logits, _ = network.by_card(worlds)
    log_chances: Floats = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return log_chances


def _pool(hunches: Hunches, choice: Choice, log_chance: float) -> None:
    hunches[choice] = float(np.logaddexp(hunches.get(choice, -np.inf), log_chance))


def _best_first(hunches: Hunches, most: int | None = None) -> Hunches:
    return dict(sorted(hunches.items(), key=lambda item: -item[1])[:most])

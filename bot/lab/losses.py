"""What the networks are taught from a batch of experience."""

import torch
from torch import Tensor
from torch.nn import functional

from bot.ai.compiled import Kernel
from bot.ai.features import chair_of
from bot.ai.network import BELIEFS, Opinion
from bot.ai.world import Floats, Worlds, incoming
from bot.engine.cards import holds
from bot.lab.model import ILLEGAL, Model, by_card
from bot.lab.selfplay import Experience

CLIP = 0.2
SURPRISE_WEIGHT = 0.45
"""Under 1, the player trusts the critic more than what happened, which is mostly luck."""
EDGE_TEMPERATURE = 0.025
OPEN_MIND = 3.0
"""A temperature at which written-off cards still have a gradient. It needs every card's price."""


def weights(entropy_bonus: float) -> dict[str, float]:
    """How much each loss counts. Those that keep the player curious fade together."""
    return {
        "gain": -3.0,
        "entropy": -entropy_bonus,
        # In this ratio, the open-minded pair has the same best logits as the pair above.
        "open gain": -3.0 * OPEN_MIND,
        "open entropy": -entropy_bonus * OPEN_MIND**2,
        "revival": 0.6 * entropy_bonus,
        "edges": 1.0,
        "beliefs": 0.5,
        "critic": 1.0,
    }


def losses(model: Model, batch: Experience) -> dict[str, Tensor]:
    """Those of `weights`, by name."""
    opinion = model.opinion(batch.worlds)
    log_chances = by_card(opinion, opinion.logit).log_softmax(1)
    chances = log_chances.exp()
    # The gradient of the gain vanishes for a card that the player has written off, even where it
    # has become the best. Leaning a little towards the cards' own prices brings it back.
    by_price = by_card(opinion, opinion.edge.detach() / EDGE_TEMPERATURE).softmax(1)
    open_logs = (log_chances / OPEN_MIND).log_softmax(1)
    open_chances = open_logs.exp() * batch.played_out[:, None]
    return {
        "gain": _gain(chances, batch),
        "entropy": -(chances * log_chances).sum(1).mean(),
        "open gain": (open_chances * batch.edges.nan_to_num()).sum(1).mean(),
        "open entropy": -(open_chances * open_logs).sum(1).mean(),
        "edges": _squared_error(opinion.edge, batch.edges[opinion.decision, opinion.card]),
        "revival": -(by_price * log_chances).sum(1).mean(),
        "beliefs": _belief_loss(model, opinion, batch.worlds),
        "critic": _squared_error(model.outlook(batch.worlds), batch.worths),
    }


def _gain(chances: Tensor, batch: Experience) -> Tensor:
    """The critic's edge for every priced card, plus PPO's clipped term for the one played."""
    ratios = chances.gather(1, batch.cards[:, None])[:, 0] / batch.chances.clamp(min=1e-3)
    clipped = torch.min(
        ratios * batch.surprises, ratios.clamp(1 - CLIP, 1 + CLIP) * batch.surprises
    )
    return ((chances * batch.edges.nan_to_num()).sum(1) + SURPRISE_WEIGHT * clipped).mean()


def _squared_error(guesses: Tensor, targets: Tensor) -> Tensor:
    """Over the targets that are not NaN."""
    known = targets.isfinite()
    return ((guesses - targets.nan_to_num()).square() * known).sum() / known.sum()


def _belief_loss(model: Model, opinion: Opinion[Tensor], worlds: Tensor) -> Tensor:
    truth = model.written(_write_truth, worlds, BELIEFS * 52).view(-1, BELIEFS, 52)
    logits = model.beliefs(opinion).transpose(1, 2).float().contiguous()
    held = truth[:, 1:]
    occupied = held.amax(2, keepdim=True) > 0
    holders = torch.where(occupied, logits[:, 1:], ILLEGAL).log_softmax(1)
    passed = functional.binary_cross_entropy_with_logits(
        logits[:, 0], truth[:, 0], reduction="none"
    )
    in_play = occupied.any(1)
    who_holds = -(holders * held).sum() / held.sum().clamp(min=1)
    loss: Tensor = who_holds + (passed * in_play).mean() / 2
    return loss


@Kernel
def _write_truth(i: int, worlds: Worlds, rows: Floats) -> None:
    """By `BELIEFS` and card. During the pass there is nothing to infer, so it stays empty."""
    world = worlds[i]
    for seat in range(0 if world["picks_left"] else world["rules"].players):
        chair, received = chair_of(world, seat), incoming(world, seat)
        for card in range(52):
            if holds(received, card):
                rows[i, card] = 1
            if chair and holds(world["hands"][seat], card):
                rows[i, 52 * chair + card] = 1

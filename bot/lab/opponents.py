"""Opponents with people's habits. Without them the learner would only ever meet its equals.

Each is the learner's own judgement, bent by a habit of some strength.
"""

from enum import IntEnum
from typing import NamedTuple

import torch
from torch import Tensor

from bot.ai.compiled import Kernel, helper
from bot.ai.network import Opinion
from bot.ai.world import Floats, Ints, World, Worlds, can_shoot, untaken, would_lead_the_trick
from bot.engine.cards import NO_CARD, QUEEN_OF_SPADES, Card, above, holds, rank_of
from bot.engine.play import face_points
from bot.engine.rules import MAX_PLAYERS
from bot.lab import device
from bot.lab.model import by_card

SHARE_OF_MIXED_TABLES = 0.36
SHARE_OF_THEIR_SEATS = 0.55
STRONGEST_HABIT = 9.0
"""In logits."""
FAINTEST_LOG_CHANCE = -7.0
"""An opponent thinks no card worse than this, so that a habit can overrule its judgement."""


class Habit(IntEnum):
    NONE = 0
    """The learner's own seats."""
    TIMID = 1
    """Ducks and dumps, and never thinks of a moon."""
    GREEDY = 2
    """Goes for the moon for as long as it can."""
    CARELESS = 3
    """Hardly minds which card it plays."""


_HABIT_SHARES = (0.0, 0.65, 0.1, 0.25)


class Seating(NamedTuple):
    """By round and seat."""

    habits: Tensor
    strengths: Tensor
    """From 0 to 1."""

    @classmethod
    def drawn(cls, rounds: int) -> Seating:
        shape = (rounds, MAX_PLAYERS)
        dice = torch.rand(3, *shape, device=device.DEVICE)
        seated = (dice[0, :, :1] < SHARE_OF_MIXED_TABLES) & (dice[1] < SHARE_OF_THEIR_SEATS)
        shares = torch.tensor(_HABIT_SHARES, device=device.DEVICE)
        habits = shares.multinomial(seated.numel(), replacement=True).view(shape)
        return cls(habits * seated, 0.2 + 0.8 * dice[2])


def bent(
    opinion: Opinion[Tensor], log_chances: Tensor, worlds: Tensor, habits: Tensor, strengths: Tensor
) -> Tensor:
    """The logits, by world and card, of a seat on turn with each habit and strength."""
    decision, card = opinion.decision, opinion.card
    urges = torch.zeros(len(card), device=device.DEVICE)
    device.run(_write_urge, decision, card, worlds, habits, urges)
    judgement = log_chances[decision, card].clamp(min=FAINTEST_LOG_CHANCE)
    heed = torch.where(habits == Habit.CARELESS, 1 - strengths, 1 - strengths / 2)
    return by_card(
        opinion, heed[decision] * judgement + STRONGEST_HABIT * strengths[decision] * urges
    )


@Kernel
def _write_urge(
    i: int, decisions: Ints, cards: Ints, worlds: Worlds, habits: Ints, urges: Floats
) -> None:
    world, habit = worlds[decisions[i]], habits[decisions[i]]
    if habit == Habit.TIMID.value:
        urges[i] = _timid_urge(world, cards[i])
    elif habit == Habit.GREEDY.value and can_shoot(world, world["turn"]):
        height = rank_of(cards[i]) / 12
        urges[i] = 1 + height if would_lead_the_trick(world, cards[i]) else -height


@helper
def _timid_urge(world: World, card: Card) -> float:
    rules, height = world["rules"], rank_of(card) / 12
    cost: float = 2 * face_points(rules, 1 << card) / rules.penalty_points
    queen_is_loose = holds(rules.penalties & untaken(world), QUEEN_OF_SPADES)
    risk = 0.5 * (queen_is_loose and holds(above(QUEEN_OF_SPADES), card))
    if not would_lead_the_trick(world, card):
        return height + cost + risk
    if world["led"] == NO_CARD:
        return -height - cost - risk
    is_last = world["trick"].bit_count() == rules.players - 1
    harmless = is_last and world["trick"] & rules.penalties == 0
    return height - cost if harmless else -0.5 - height / 2 - cost

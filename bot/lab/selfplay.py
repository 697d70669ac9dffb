"""Rounds that the network plays, and what each of its decisions turned out to be worth."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from bot.ai.compiled import Kernel
from bot.ai.network import Opinion
from bot.ai.simulator import advance
from bot.ai.standings import write_worths
from bot.ai.world import Worlds, untaken
from bot.engine.rules import MAX_PLAYERS
from bot.engine.seats import NOBODY
from bot.lab import device
from bot.lab.model import Model, by_card
from bot.lab.opponents import Habit, Seating, bent

LIKELY = 0.015
"""The critic prices every card with at least this chance of being played."""
SHARE_OF_UNLIKELY_PRICED = 0.35
"""And this share of the rest, so that the player learns how bad the bad cards are."""
LATE_CARDS = 28
"""With no more than these left, every card is priced by playing it out. The critic has
seen little of what follows a card that the player has written off, and misses moons there."""
SLIP_CHANCE = 0.008
"""The learner's own seats sometimes play any card, so that it learns to go on from there."""


class Experience(NamedTuple):
    """A row for each decision of the learner's."""

    worlds: Tensor
    cards: Tensor
    chances: Tensor
    edges: Tensor
    """By card, how much better than average the critic thinks it is; NaN where not priced."""
    played_out: Tensor
    """Whether the edges are results instead, and for every legal card."""
    surprises: Tensor
    """How much better than that the card played turned out."""
    worths: Tensor
    """By seat, what the critic should have said; NaN for a seat that is not the learner's."""

    def rows(self, index: Tensor) -> Experience:
        return Experience(*(column.index_select(0, index) for column in self))


class _Step(NamedTuple):
    """One decision in each round that is still open."""

    rounds: Tensor
    worlds: Tensor
    cards: Tensor
    chances: Tensor
    slipped: Tensor
    played_out: Tensor
    expected: Tensor
    """By seat, the critic's worth before the choice."""
    reached: Tensor
    """And after it."""
    edges: Tensor


@torch.no_grad()
def gather(model: Model, worlds: Tensor, seating: Seating, decay: float) -> Experience:
    """Play the worlds out, in place.

    `decay` is λ: how far a decision is judged by what happened later, not by the critic. The
    critic prices every likely card, not only the one played. That teaches the player about cards
    that it did not try, and takes the luck of its own dice out of the returns.
    """
    steps = []
    with device.fast_arithmetic():
        while len(rounds := (model.turns(worlds) != NOBODY).nonzero()[:, 0]):
            steps.append(_decide(model, rounds, worlds[rounds], seating))
            after = steps[-1].worlds.clone()
            device.run(advance, after, steps[-1].cards)
            worlds[rounds] = after

    players = device.field(worlds, "rules", "players")[:, None]
    seats = torch.arange(MAX_PLAYERS, device=device.DEVICE)
    learners = (seating.habits == Habit.NONE) & (seats < players)
    returns, parts = model.written(write_worths, worlds, MAX_PLAYERS), []
    for step in reversed(steps):
        # What follows a slip says nothing about the play before it, and a result needs no mending.
        is_news = ~(step.slipped | step.played_out)
        surprise = (returns[step.rounds] - step.reached) * is_news[:, None]
        returns[step.rounds] = step.expected + decay * surprise
        own = surprise.gather(1, model.turns(step.worlds)[:, None])[:, 0]
        worths = torch.where(learners[step.rounds], step.expected + surprise, torch.nan)
        choice = step.worlds, step.cards, step.chances
        parts.append(Experience(*choice, step.edges, step.played_out, own, worths))
    everyone = Experience(*map(torch.cat, zip(*parts, strict=True)))
    own_worths = everyone.worths.gather(1, model.turns(everyone.worlds)[:, None])[:, 0]
    return everyone.rows(own_worths.isfinite().nonzero()[:, 0])


def _decide(model: Model, rounds: Tensor, worlds: Tensor, seating: Seating) -> _Step:
    turns, opinion = model.turns(worlds), model.opinion(worlds)
    habits, strengths = (column[rounds, turns] for column in seating)
    logits = by_card(opinion, opinion.logit).log_softmax(1)
    theirs = bent(opinion, logits, worlds, habits, strengths)
    chances = torch.where(habits[:, None] == Habit.NONE, logits, theirs).softmax(1)

    slipped = torch.rand_like(strengths) < SLIP_CHANCE
    any_card = by_card(opinion, torch.ones_like(opinion.logit), otherwise=0)
    odds = torch.where(slipped[:, None], any_card, chances)
    cards = (odds / torch.empty_like(odds).exponential_().clamp_(min=1e-20)).argmax(1)
    chance = chances.gather(1, cards[:, None])[:, 0]
    is_late = model.written(_write_is_late, worlds, 1, "bool")[:, 0]
    played_out = is_late & (seating.habits[rounds] == Habit.NONE).all(1)
    priced = _look_ahead(model, worlds, opinion, chances, cards, played_out)
    return _Step(rounds, worlds, cards, chance, slipped, played_out, *priced)


def _look_ahead(
    model: Model,
    worlds: Tensor,
    opinion: Opinion[Tensor],
    chances: Tensor,
    played: Tensor,
    played_out: Tensor,
) -> tuple[Tensor, Tensor, Tensor]:
    """The last three fields of a `_Step`."""
    chance = chances[opinion.decision, opinion.card]
    wanted = (chance > LIKELY) | (opinion.card == played[opinion.decision])
    wanted |= played_out[opinion.decision]
    (some,) = (wanted | (torch.rand_like(chance) < SHARE_OF_UNLIKELY_PRICED)).nonzero().T
    decision, card, chance = opinion.decision[some], opinion.card[some], chance[some, None]
    after = worlds[decision]
    device.run(advance, after, card)
    to_the_end = played_out[decision]
    outlook = torch.empty(len(after), MAX_PLAYERS, device=device.DEVICE)
    outlook[to_the_end] = _results(model, after[to_the_end])
    outlook[~to_the_end] = model.outlook(after[~to_the_end])

    def summed(values: Tensor) -> Tensor:
        return values.new_zeros(len(worlds), values.shape[1]).index_add_(0, decision, values)

    expected = summed(chance * outlook) / summed(chance)
    reached = summed((card == played[decision])[:, None] * outlook)
    gains = (outlook - expected[decision]).gather(1, model.turns(worlds)[decision, None])
    edges = torch.full_like(chances, torch.nan).index_put_((decision, card), gains[:, 0])
    return expected, reached, edges


def _results(model: Model, worlds: Tensor) -> Tensor:
    """By world and seat, the worth once every seat has played its favourite cards to the end."""
    while len(rounds := (model.turns(worlds) != NOBODY).nonzero()[:, 0]):
        open_ = worlds[rounds]
        device.run(advance, open_, model.best_cards(open_))
        worlds[rounds] = open_
    worths: Tensor = model.written(write_worths, worlds, MAX_PLAYERS)
    return worths


@Kernel
def _write_is_late(i: int, worlds: Worlds, rows: NDArray[np.bool_]) -> None:
    rows[i, 0] = untaken(worlds[i]).bit_count() <= LATE_CARDS

"""The four levels, each a way to choose a move from a seat's view."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from bot.ai import beginner, search
from bot.ai.candidates import Hunch, candidates
from bot.ai.choices import Appraisal, Choice
from bot.ai.compiled import cache_in
from bot.ai.endgame import sound_cards
from bot.ai.network import Network
from bot.ai.simulator import as_seen
from bot.ai.world import Floats, Worlds
from bot.engine.cards import DECK, Card, each, holds
from bot.engine.round import Move, Round, shuffled_hands
from bot.engine.rules import PASS_SIZE, Direction, Rules
from bot.engine.views import SeatView
from bot.levels import EXPERT_ROLLOUTS, Aim, Level

QUICK_COUNT, FULL_COUNT = 2_000, 200_000
"""The most positions for each card in an exact count: below `expert`, and for it."""

LARGEST_SLIP = 0.12
"""In units of worth: `normal` never plays a card that the network prices lower than this."""
SLIP_TEMPERATURE = 0.035


class ComputerPlayer:
    """With a seed, one view always gets one answer. Safe to share between threads.

    With a `cache` folder, the code that it compiles is kept there for the next start.
    """

    def __init__(self, network: Network | None = None, cache: Path | None = None) -> None:
        threadpool_limits(1, "blas")
        if cache:
            cache_in(cache)
        self.network = network or Network.shipped()

    def choose(
        self,
        view: SeatView,
        level: Level,
        seed: int | None = None,
        rollouts: int | None = None,
        aim: Aim = Aim.WIN,
    ) -> Choice:
        """`easy` and `hard` use no dice, so they need no seed to repeat themselves."""
        if level is Level.EASY:
            return beginner.choose(view)
        if view.legal.bit_count() == 1:
            return tuple(each(view.legal))
        # A pass is too far from its consequences for a search of this size to improve on it.
        if level is Level.EXPERT and not view.public.is_passing:
            return self._search(view, aim, rollouts or EXPERT_ROLLOUTS, _dice(view, seed))
        dice = _dice(view, seed) if level is Level.NORMAL else None
        picked: Choice = ()
        for _ in range(PASS_SIZE if view.public.is_passing else 1):
            picked += (self._pick(view, as_seen(view, aim, picked), dice),)
        return picked

    def candidates(self, view: SeatView, aim: Aim = Aim.WIN) -> dict[Choice, Hunch]:
        return candidates(self.network, view, aim)

    def appraise(
        self,
        view: SeatView,
        choices: Mapping[Choice, Hunch],
        rollouts: int,
        seed: int | None = None,
        aim: Aim = Aim.WIN,
    ) -> list[Appraisal]:
        """Every choice's expected points, the expert's own first."""
        sound = sound_cards(view, as_seen(view, aim), FULL_COUNT)
        return search.appraise(self.network, view, aim, choices, sound, rollouts, _dice(view, seed))

    def warm_up(self, level: Level) -> None:
        """Compile all that this level needs, which takes seconds."""
        rules = Rules(rounds=1)
        round_ = Round.deal(rules, shuffled_hands(rules, Random(0)), Direction.LEFT)
        while len(round_.public.tricks) < 2:
            view = round_.view(round_.public.to_move[0])
            round_ = round_.after(Move(view.seat, self.choose(view, level, 0, rollouts=1)))

    def _search(self, view: SeatView, aim: Aim, rollouts: int, dice: np.random.Generator) -> Choice:
        sound = sound_cards(view, as_seen(view, aim), FULL_COUNT)
        hunches = self.candidates(view, aim)
        choices = {choice: hunch for choice, hunch in hunches.items() if holds(sound, *choice)}
        return search.best_choice(self.network, view, aim, choices or hunches, rollouts, dice)

    def _pick(self, view: SeatView, seen: Worlds, dice: np.random.Generator | None) -> Card:
        """The network's favourite card; or with dice, any that it thinks is not much worse."""
        unsound = each(DECK & ~sound_cards(view, seen, QUICK_COUNT))
        worlds = seen.repeat(2 if dice and seen["to_win"][0] else 1)
        # In a game that is as good as decided every card is cheap, so count its points as well.
        worlds["to_win"][1:] = False
        logits, edges = self.network.by_card(worlds)
        logits[:, unsound] = edges[:, unsound] = -np.inf
        favourite = int(logits[0].argmax())
        return _slip(edges, favourite, dice) if dice else favourite


def _slip(edges: Floats, favourite: Card, dice: np.random.Generator) -> Card:
    costs = (edges[:, favourite, None] - edges).max(axis=0)
    appeal = dice.gumbel(size=len(costs)) - costs / SLIP_TEMPERATURE
    return int(np.where(costs <= LARGEST_SLIP, appeal, -np.inf).argmax())


def _dice(view: SeatView, seed: int | None) -> np.random.Generator:
    if seed is None:
        return np.random.default_rng()
    seen = f"{seed} {view.seat} {view.hand} {view.public.plays}"
    return np.random.default_rng(list(hashlib.sha256(seen.encode()).digest()))

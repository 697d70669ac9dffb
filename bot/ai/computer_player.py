"""The four levels, each a way to choose a move from a seat's view."""

import hashlib
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from bot.ai import beginner
from bot.ai.candidates import candidates
from bot.ai.choices import Appraisal, Choice
from bot.ai.common_sense import sensible_cards
from bot.ai.network import Network
from bot.ai.search import appraise, best_choice
from bot.ai.simulator import as_seen
from bot.engine.cards import DECK, each
from bot.engine.round import Move, Round, shuffled_hands
from bot.engine.rules import Direction, Rules
from bot.engine.views import SeatView
from bot.levels import EXPERT_ROLLOUTS, Aim, Level

NORMAL_TEMPERATURE = 8.0
NORMAL_REACH = 15.0
"""`normal` never plays a card whose logit is further than this below the best: an absurd one."""


class ComputerPlayer:
    """With a seed, one view always gets one answer. Safe to share between threads."""

    def __init__(self, network: Network | None = None) -> None:
        threadpool_limits(1, "blas")
        self.network = network or Network.shipped()

    def choose(
        self,
        view: SeatView,
        level: Level,
        seed: int | None = None,
        rollouts: int | None = None,
        aim: Aim = Aim.WIN,
    ) -> Choice:
        if level is Level.EASY:
            return beginner.choose(view)
        if view.legal.bit_count() == 1:
            return tuple(each(view.legal))
        # A pass is too far from its consequences for a search of this size to improve on it.
        if level is Level.EXPERT and not view.public.is_passing:
            choices, rng = self.candidates(view), _rng(view, seed)
            return best_choice(self.network, view, choices, rollouts or EXPERT_ROLLOUTS, rng, aim)
        return self._by_instinct(view, _rng(view, seed) if level is Level.NORMAL else None)

    def candidates(self, view: SeatView) -> dict[Choice, float]:
        return candidates(self.network, view)

    def appraise(
        self, view: SeatView, choices: dict[Choice, float], rollouts: int, seed: int | None = None
    ) -> list[Appraisal]:
        """Every choice's expected points, the expert's own first."""
        return appraise(self.network, view, choices, rollouts, _rng(view, seed))

    def warm_up(self, level: Level) -> None:
        """Compile all that this level needs, which takes seconds."""
        round_ = Round.deal(Rules(), shuffled_hands(Rules(), Random(0)), Direction.LEFT)
        while len(round_.public.tricks) < 2:
            view = round_.view(round_.public.to_move[0])
            round_ = round_.after(Move(view.seat, self.choose(view, level, rollouts=1)))

    def _by_instinct(self, view: SeatView, loosened: np.random.Generator | None) -> Choice:
        picked: Choice = ()
        ruled_out = each(DECK & ~sensible_cards(view))
        for _ in range(3 if view.public.is_passing else 1):
            (logits,) = self.network.preferences(as_seen(view, picked))
            logits[ruled_out] = -np.inf
            if loosened:
                noise = NORMAL_TEMPERATURE * loosened.gumbel(size=52)
                logits = np.where(logits > logits.max() - NORMAL_REACH, logits + noise, -np.inf)
            picked += (int(logits.argmax()),)
        return picked


def _rng(view: SeatView, seed: int | None) -> np.random.Generator:
    if seed is None:
        return np.random.default_rng()
    seen = f"{seed} {view.seat} {view.hand} {view.public.plays}"
    return np.random.default_rng(list(hashlib.sha256(seen.encode()).digest()))

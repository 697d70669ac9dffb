"""The four levels, each a way to choose a move from a seat's view."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from bot.ai import beginner, search
from bot.ai.candidates import Hunches, candidates
from bot.ai.choices import Choice
from bot.ai.comparison import Comparison
from bot.ai.compiled import cache_in
from bot.ai.endgame import sound_cards
from bot.ai.glance import best_at_a_glance, is_worth_a_glance
from bot.ai.network import WEIGHTS_FOR_FOUR, Network
from bot.ai.prices import price
from bot.ai.simulator import as_seen
from bot.ai.slips import fallible_card
from bot.ai.world import Worlds
from bot.engine.cards import Card, CardSet, each, holds
from bot.engine.round import Move, Round, shuffled_hands
from bot.engine.rules import PASS_SIZE, Direction, Rules
from bot.engine.views import SeatView
from bot.levels import EXPERT_ROLLOUTS, Aim, Level

QUICK_COUNT, FULL_COUNT = 2_000, 200_000
"""The most positions for each card in an exact count: below `expert`, and for it."""


class ComputerPlayer:
    """With a seed, one view always gets one answer. Safe to share between threads.

    With a `cache` folder, the code that it compiles is kept there for the next start.
    """

    def __init__(self, network: Network | None = None, cache: Path | None = None) -> None:
        threadpool_limits(1, "blas")
        if cache:
            cache_in(cache)
        self.network = network or Network.shipped()
        self._for_four = network or Network.shipped(WEIGHTS_FOR_FOUR)

    def choose(
        self,
        view: SeatView,
        level: Level,
        seed: int | None = None,
        rollouts: int | None = None,
        aim: Aim = Aim.WIN,
    ) -> Choice:
        """`easy` and `hard` need no seed to repeat themselves."""
        if level is Level.EASY:
            return beginner.choose(view)
        if view.legal.bit_count() == 1:
            return tuple(each(view.legal))
        # A pass is too far from its consequences for a search of this size to improve on it.
        if level is Level.EXPERT and not view.public.is_passing:
            return self._search(view, aim, rollouts or EXPERT_ROLLOUTS, _dice(view, seed))
        seen = as_seen(view, aim)
        if level is Level.HARD and is_worth_a_glance(seen):
            choices = self._sound_candidates(view, aim, QUICK_COUNT)
            return best_at_a_glance(self._strongest(seen), seen, choices, _dice(view, 0))
        dice = _dice(view, seed) if level is Level.NORMAL else None
        picked = [self._pick(view, seen, dice)]
        while view.public.is_passing and len(picked) < PASS_SIZE:
            picked.append(self._pick(view, as_seen(view, aim, picked), dice))
        return tuple(picked)

    def candidates(self, view: SeatView, aim: Aim = Aim.WIN) -> Hunches:
        return candidates(self._strongest(as_seen(view, aim)), view, aim)

    def sound_cards(self, view: SeatView, aim: Aim) -> CardSet:
        return sound_cards(view, as_seen(view, aim), FULL_COUNT)

    def compare(
        self, view: SeatView, aim: Aim, choices: Sequence[Choice], rollouts: int, seed: int
    ) -> Comparison:
        network = self._strongest(as_seen(view, aim))
        return Comparison(network, view, aim, choices, rollouts, _dice(view, seed))

    def price(self, view: SeatView, aim: Aim, better: Choice, worse: Choice) -> float:
        seen = as_seen(view, aim)
        return price(self._strongest(seen), seen, better, worse, _dice(view, 0))

    def warm_up(self, level: Level) -> None:
        """Compile all that this level needs, which takes seconds."""
        rules = Rules(rounds=1)
        round_ = Round.deal(rules, shuffled_hands(rules, Random(0)), Direction.LEFT)
        while len(round_.public.tricks) < 2:
            view = round_.view(round_.public.to_move[0])
            choice = self.choose(view, level, 0, rollouts=1)
            round_ = round_.after(Move(view.seat, choice))
        if level is Level.EXPERT:
            self.compare(view, Aim.WIN, [choice], rollouts=1, seed=0)

    def _strongest(self, seen: Worlds) -> Network:
        """At the commonest table, a network that knows nothing else is slightly the better."""
        suits_it = seen["rules"]["sides"][0] == 4 and not seen["to_win"][0]
        return self._for_four if suits_it else self.network

    def _search(self, view: SeatView, aim: Aim, rollouts: int, dice: np.random.Generator) -> Choice:
        network = self._strongest(as_seen(view, aim))
        choices = self._sound_candidates(view, aim, FULL_COUNT)
        return search.best_choice(network, view, aim, choices, rollouts, dice)

    def _sound_candidates(self, view: SeatView, aim: Aim, budget: int) -> Hunches:
        sound, hunches = sound_cards(view, as_seen(view, aim), budget), self.candidates(view, aim)
        return {c: hunch for c, hunch in hunches.items() if holds(sound, *c)} or hunches

    def _pick(self, view: SeatView, seen: Worlds, dice: np.random.Generator | None) -> Card:
        """The network's favourite card; or with dice, any that is not much worse."""
        sound = sound_cards(view, seen, QUICK_COUNT)
        if dice:
            return fallible_card(self.network, seen, sound, dice)
        (logits,), _ = self._strongest(seen).by_card(seen)
        return max(each(sound), key=logits.__getitem__)


def _dice(view: SeatView, seed: int | None) -> np.random.Generator:
    if seed is None:
        return np.random.default_rng()
    seen = f"{seed} {view.seat} {view.hand} {view.public.plays}"
    return np.random.default_rng(list(hashlib.sha256(seen.encode()).digest()))

"""The games that self-play is set in. Each goes on from round to round, so its totals are real."""

import numpy as np
import torch
from torch import Tensor

from bot.ai.compiled import Kernel
from bot.ai.simulator import blank_worlds, deal
from bot.ai.standings import totals
from bot.ai.world import Floats, Worlds
from bot.engine.play import ends_game
from bot.engine.rules import STANDARD, Mode, Moon, Passing, Rules
from bot.lab import device
from bot.levels import Aim

TABLES = {(4, False): 0.64, (4, True): 0.09, (3, False): 0.09, (5, False): 0.09, (6, False): 0.09}
"""By players and teams, the share of the games."""
SHARE_OF_PLUS = 0.15
SHARE_WITH_HOUSE_RULES = 0.22
SHARE_FOR_POINTS = 0.42
REPLAY_AN_ENDING = 0.8
"""The chance that a game's last round is dealt again from the same totals, which matter most."""
MOST_RULE_SETS = 4096


class Games:
    def __init__(self, count: int, rng: np.random.Generator) -> None:
        blanks: list[Worlds] = []
        spans = []
        for _ in range(min(count, MOST_RULE_SETS)):
            rules = random_rules(rng)
            aim = Aim.POINTS if rng.random() < SHARE_FOR_POINTS else Aim.WIN
            spans.append((len(blanks), len(rules.cycle)))
            blanks += [blank_worlds(rules, direction, aim) for direction in rules.cycle]
        self._blanks = device.to_tensor(np.concatenate(blanks, dtype=blanks[0].dtype))
        self._first, self._passes = torch.tensor(np.resize(spans, (count, 2)).T).to(device.DEVICE)
        self._rounds: Tensor | None = None

    def next_rounds(self) -> Tensor:
        """Freshly dealt. Play them out in place, since the next ones start from their totals."""
        dice = torch.rand(len(self._first), 52, device=device.DEVICE)
        direction = torch.randint_like(self._passes, 1 << 30) % self._passes
        rounds = self._blanks[self._first + direction]
        if self._rounds is not None:
            device.run(_carry_totals, rounds, self._rounds, torch.rand_like(dice[:, 0]))
        device.run(deal, rounds, dice)
        self._rounds = rounds
        return rounds


def random_rules(rng: np.random.Generator) -> Rules:
    """Mostly standard rules, with enough of the others to learn them too."""
    players, teams = list(TABLES)[rng.choice(len(TABLES), p=list(TABLES.values()))]
    mode = Mode.PLUS if rng.random() < SHARE_OF_PLUS else Mode.CLASSIC
    rules = STANDARD[mode].changed(players=players, teams=teams)
    if rng.random() >= SHARE_WITH_HOUSE_RULES:
        return rules
    target, rounds = int(rng.uniform(1, 6) * rules.penalty_points), int(rng.integers(1, 9))
    ends = [{}, {"target": target}, {"rounds": rounds}, {"target": target, "rounds": rounds}]
    return rules.changed(
        **ends[rng.integers(len(ends))],
        passing=Passing.SCATTER if rng.random() < 0.35 else Passing.CYCLE,
        queen_breaks_hearts=rng.random() < 0.5,
        first_trick_points=rng.random() < 0.4,
        jack_of_diamonds=rng.random() < 0.6,
        moon=Moon.SUBTRACT if rng.random() < 0.3 else Moon.ADD,
    )


@Kernel
def _carry_totals(i: int, blanks: Worlds, finished: Worlds, dice: Floats) -> None:
    blank, last = blanks[i], finished[i]
    reached = totals(last)
    goes_on = not ends_game(last["rules"], last["number"], max(reached))
    if goes_on or dice[i] < REPLAY_AN_ENDING:
        blank["number"] = last["number"] + goes_on
        for seat in range(last["rules"].players):
            blank["scores"][seat] = reached[seat] if goes_on else last["scores"][seat]

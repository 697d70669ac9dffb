"""Choices played out in the same worlds: which is better, and what makes the difference."""

from collections.abc import Sequence

import numpy as np

from bot.ai import search
from bot.ai.advice import Difference, Figure, Reason, Topic
from bot.ai.beliefs import sample_worlds
from bot.ai.candidates import Hunches
from bot.ai.choices import Choice
from bot.ai.compiled import compiled
from bot.ai.network import Network
from bot.ai.simulator import after_each
from bot.ai.standings import UNITS_A_ROUND, totals, win_chance
from bot.ai.world import Floats, Ints, Worlds, untaken
from bot.engine.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, holds
from bot.engine.play import round_points, shooter, taken_by_side
from bot.engine.seats import NOBODY
from bot.engine.views import SeatView
from bot.levels import Aim

CLEARLY = 2
"""In standard errors."""
NEGLIGIBLE = 0.03
"""As a share of a side's average points in a round."""
WORTH_SAYING = 0.08
"""The least difference between two chances that can be a reason."""

_MORE_IS_BETTER = (Topic.WINNING, Topic.OWN_MOON, Topic.JACK)
_ABOVE_THE_MEAN = len(Topic)
"""An outcome's last column: the side's points less the table's average."""


class Comparison:
    def __init__(
        self,
        network: Network,
        view: SeatView,
        aim: Aim,
        choices: Sequence[Choice],
        rollouts: int,
        rng: np.random.Generator,
    ) -> None:
        self._view, self._rules = view, view.public.rules
        count = max(search.FEWEST_WORLDS, rollouts // len(choices))
        guessed, self._log_weights = sample_worlds(network, view, aim, count, rng)
        self._is_for_the_game = bool(guessed["to_win"][0])
        worlds = after_each(choices, guessed)
        worths = search.guess_worths(network, worlds)[:, view.seat].reshape(-1, count)
        outcomes = np.zeros((len(worlds), len(Topic) + 1), np.float32)
        _write_outcomes(worlds, view.seat, np.array(choices)[:, 0].repeat(count), outcomes)
        self._worths = dict(zip(choices, worths, strict=True))
        self._outcomes = dict(zip(choices, np.split(outcomes.T, len(choices), 1), strict=True))

    def best(self, among: Hunches) -> Choice:
        worths = np.array([self._worths[choice] for choice in among])
        return list(among)[search.contenders(worths, self._log_weights, list(among.values()))[0]]

    def gap(self, better: Choice, worse: Choice) -> Figure:
        """In worth, on the scale of points."""
        unit = self._rules.penalty_points / UNITS_A_ROUND
        return self._mean(unit * (self._worths[better] - self._worths[worse]))

    def points_saved(self, better: Choice, worse: Choice) -> Figure:
        """Against the table's average, by the results alone, with no guess of the critic's."""
        return self._mean((self._outcomes[worse] - self._outcomes[better])[_ABOVE_THE_MEAN])

    def figure(self, choice: Choice, topic: Topic) -> Figure:
        # What never happened in these worlds may yet happen in the next.
        return self._mean(self._outcomes[choice][topic], 1 / len(self._log_weights))

    def reason(self, better: Choice, worse: Choice, *, is_ruled_out: bool = False) -> Reason:
        """If the exact count has ruled the worse one out, even a slim chance of winning tells."""
        gap = self.gap(better, worse)
        if gap.mean > max(CLEARLY * gap.error, NEGLIGIBLE * self._rules.fair_share):
            shares = self._shares(better, worse)
            for topic in sorted(shares, key=shares.__getitem__, reverse=True):
                found = self._difference(topic, better, worse)
                if shares[topic] > 0 and _is_worth_saying(found):
                    return Reason(self._view, better, worse, found)
        winning = self._difference(Topic.WINNING, better, worse)
        tells = is_ruled_out and self._is_for_the_game and winning.better.mean > winning.worse.mean
        return Reason(self._view, better, worse, winning if tells else None)

    def _difference(self, topic: Topic, better: Choice, worse: Choice) -> Difference:
        return Difference(topic, self.figure(better, topic), self.figure(worse, topic))

    def _shares(self, better: Choice, worse: Choice) -> dict[Topic, float]:
        """How many points of the gap each topic accounts for.

        In each world a moon takes all the blame. Otherwise the queen and the jack answer for their
        own points, and this trick for the rest, if only the worse choice takes it.
        """
        change = self._outcomes[worse] - self._outcomes[better]
        left, shares = change[_ABOVE_THE_MEAN], {}
        for moon in (Topic.THEIR_MOON, Topic.OWN_MOON):
            shares[moon] = left * (change[moon] != 0)
            left = left - shares[moon]
        for topic, card in ((Topic.QUEEN, QUEEN_OF_SPADES), (Topic.JACK, JACK_OF_DIAMONDS)):
            shares[topic] = (left != 0) * change[topic] * self._rules.costs[card]
            left = left - shares[topic]
        shares[Topic.TRICK] = left * (change[Topic.TRICK] > 0)
        shares[Topic.POINTS] = left - shares[Topic.TRICK]
        means = {topic: self._mean(share).mean for topic, share in shares.items()}
        if self._is_for_the_game:
            # Whatever the points do not explain.
            means[Topic.WINNING] = self.gap(better, worse).mean - sum(means.values())
        return means

    def _mean(self, values: Floats, unseen_variance: float = 0) -> Figure:
        (mean,), (variance,) = search.weighted_mean(
            values[None], self._log_weights, unseen_variance
        )
        return Figure(float(mean), float(variance) ** 0.5)


def _is_worth_saying(difference: Difference) -> bool:
    gain = difference.better.mean - difference.worse.mean
    least = 0.1 if difference.topic is Topic.POINTS else WORTH_SAYING
    return (gain if difference.topic in _MORE_IS_BETTER else -gain) >= least


@compiled
def _write_outcomes(worlds: Worlds, seat: int, cards: Ints, rows: Floats) -> None:
    """By `Topic`, how each finished world came out for the seat, whose choice began with a card."""
    for i in range(len(worlds)):
        world, row = worlds[i], rows[i]
        rules, taken = world["rules"], world["taken"]
        ours, shot_by = taken_by_side(rules, taken, seat), shooter(rules, taken)
        we_shot = shot_by == seat % rules.sides
        row[Topic.WINNING.value] = win_chance(world, seat, totals(world), untaken(world))
        row[Topic.THEIR_MOON.value] = shot_by != NOBODY and not we_shot
        row[Topic.OWN_MOON.value] = we_shot
        row[Topic.QUEEN.value] = holds(ours & rules.penalties, QUEEN_OF_SPADES) and not we_shot
        row[Topic.JACK.value] = holds(ours & rules.bonuses, JACK_OF_DIAMONDS)
        row[Topic.TRICK.value] = holds(ours & world["played_by"][seat], cards[i])
        row[Topic.POINTS.value] = row[_ABOVE_THE_MEAN] = round_points(rules, taken, seat)
        for other in range(rules.players):
            row[_ABOVE_THE_MEAN] -= round_points(rules, taken, other) / rules.players

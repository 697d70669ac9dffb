"""Hints and reviews, judged on what the player could see."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from bot.ai.choices import Appraisal, Choice, Hint, Mistake, amounts_to_the_same
from bot.engine.views import SeatView

if TYPE_CHECKING:
    from bot.ai.candidates import Hunch
    from bot.ai.computer_player import ComputerPlayer

SURE_ERRORS = 2.5
"""A difference counts only beyond this many standard errors; high, as a review makes many tests."""
SMALLEST_MISTAKE = 0.05
"""As a share of a seat's average points in a round."""

DOUBTED_LOG_CHANCE = -1.0
RIVALS = 2


class Doubt(NamedTuple):
    """A decision that the network would have made differently."""

    view: SeatView
    chosen: Choice
    choices: dict[Choice, "Hunch"]
    """The network's favourites, and the one chosen."""

    @property
    def log_chance(self) -> float:
        return self.choices[self.chosen].log_chance


def hint(player: "ComputerPlayer", view: SeatView, rollouts: int) -> Hint:
    best, *others = player.appraise(view, player.candidates(view), rollouts, seed=0)
    cheaper = any(other.extra < -SURE_ERRORS * other.extra_error for other in others)
    return Hint(view, [best, *others], for_the_standings=cheaper)


def doubts(player: "ComputerPlayer", decisions: Iterable[tuple[SeatView, Choice]]) -> list[Doubt]:
    found = []
    for view, chosen in decisions:
        choices = player.candidates(view)
        twin = next((c for c in choices if amounts_to_the_same(view, c, chosen)), None)
        least = min(choices.values())
        hunch = choices[twin] if twin else least._replace(log_chance=least.log_chance - 1)
        if twin != next(iter(choices)) and hunch.log_chance < DOUBTED_LOG_CHANCE:
            rivals = [item for item in choices.items() if item[0] != twin][:RIVALS]
            found.append(Doubt(view, chosen, dict([*rivals, (chosen, hunch)])))
    return found


def cost(player: "ComputerPlayer", doubt: Doubt, rollouts: int) -> float:
    """A first guess at the points that the decision gave away."""
    return _compare(player, doubt, rollouts, seed=0)[1].extra


def judge(player: "ComputerPlayer", doubt: Doubt, rollouts: int) -> Mistake | None:
    best, played = _compare(player, doubt, rollouts, seed=1)
    least = SMALLEST_MISTAKE * doubt.view.public.rules.fair_share
    if played.extra < max(least, SURE_ERRORS * played.extra_error):
        return None
    return Mistake(doubt.view, doubt.chosen, best.choice, played.extra, played.extra_error)


def _compare(
    player: "ComputerPlayer", doubt: Doubt, rollouts: int, seed: int
) -> tuple[Appraisal, Appraisal]:
    """The best choice and the one made."""
    appraisals = player.appraise(doubt.view, doubt.choices, rollouts, seed)
    return appraisals[0], next(a for a in appraisals if a.choice == doubt.chosen)

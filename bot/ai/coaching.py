"""Hints and reviews, judged on what the player could see."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.ai import beginner
from bot.ai.advice import Habit, Mistake, Reason, Topic
from bot.ai.choices import Choice, amounts_to_the_same
from bot.ai.habits import habit_behind
from bot.engine.cards import set_of
from bot.engine.views import SeatView
from bot.levels import Aim, Level

if TYPE_CHECKING:
    from bot.ai.computer_player import ComputerPlayer

HINT_ROLLOUTS = 320
JUDGING_ROLLOUTS = 280

SURE_ERRORS = 2.5
"""A mistake counts only beyond this many standard errors; high, as a review makes many tests."""
SMALLEST_MISTAKE = 0.05
"""As a share of a side's average points in a round."""


class Lapse(NamedTuple):
    """A decision that `hard` would have made differently, roughly priced."""

    view: SeatView
    chosen: Choice
    better: Choice
    points: float
    worth: float
    """As `points`, unless the game was at stake."""


def explain(
    player: ComputerPlayer,
    view: SeatView,
    aim: Aim = Aim.WIN,
    choice: Choice | None = None,
    rollouts: int = HINT_ROLLOUTS,
) -> Reason:
    """The best choice, against the most tempting one that is clearly worse.

    Given a `choice`, it speaks for that one instead; or against it, if it is clearly worse.
    """
    hunches, sound = player.candidates(view, aim), player.sound_cards(view, aim)
    if len(hunches) == 1:
        return Reason(view, choice or next(iter(hunches)))

    sound_ones = [known for known in hunches if not set_of(known) & ~sound] or list(hunches)
    given = [_as_among(hunches, view, choice)] if choice else []
    tried = list(dict.fromkeys([*_worth_trying(view, list(hunches), sound_ones), *given]))
    comparison = player.compare(view, aim, tried, rollouts, seed=0)
    best = comparison.best({known: hunches[known] for known in sound_ones if known in tried})

    def reason(better: Choice, worse: Choice) -> Reason:
        return comparison.reason(better, worse, is_ruled_out=bool(set_of(worse) & ~sound))

    if given:
        if (against := reason(best, given[0])).difference:
            return against._replace(worse=choice)
        best = given[0]
    reasons = [reason(best, other) for other in tried if other != best]
    closest = min(reasons, key=lambda r: abs(comparison.gap(best, r.worse or best).mean))
    telling = next((one for one in reasons if one.difference), closest)
    return telling._replace(better=choice or best)


def _worth_trying(view: SeatView, liked: list[Choice], sound: list[Choice]) -> list[Choice]:
    """The most instructive first, should it prove worse: a card that loses the game, a beginner's,
    the network's favourites, and the one that it likes least."""
    fatal = [choice for choice in liked if choice not in sound][:1]
    beginners = _as_among(liked, view, beginner.choose(view))
    if view.public.is_passing:  # too long to play out for more than two
        return [liked[1] if beginners == liked[0] else beginners, liked[0]]
    return [*fatal, beginners, *sound[:2], liked[-1]]


def _as_among(known: Iterable[Choice], view: SeatView, choice: Choice) -> Choice:
    return next((twin for twin in known if amounts_to_the_same(view, twin, choice)), choice)


def lapses(
    player: ComputerPlayer, decisions: Iterable[tuple[SeatView, Choice]], aim: Aim
) -> list[Lapse]:
    found = []
    for view, chosen in decisions:
        better = player.choose(view, Level.HARD, aim=aim)
        if not amounts_to_the_same(view, better, chosen):
            points = worth = player.price(view, Aim.POINTS, better, chosen)
            if aim is Aim.WIN and view.public.may_end_the_game:
                worth = player.price(view, aim, better, chosen)
            found.append(Lapse(view, chosen, better, points, worth))
    return found


def given_away(found: Sequence[Lapse], rounds: int) -> float:
    """Points a round. Single prices are left below zero, or their errors would not even out."""
    return max(0.0, sum(lapse.points for lapse in found) / rounds)


def habits(found: Sequence[Lapse], rounds: int) -> list[tuple[Habit, float]]:
    """The costliest first."""
    alike = defaultdict(list)
    for lapse in found:
        alike[habit_behind(Reason(lapse.view, lapse.better, lapse.chosen))].append(lapse)
    costs = [(habit, given_away(those, rounds)) for habit, those in alike.items()]
    return sorted(costs, key=lambda cost: -cost[1])


def judge(
    player: ComputerPlayer, lapse: Lapse, aim: Aim, rollouts: int = JUDGING_ROLLOUTS
) -> Mistake | None:
    """A mistake, if fresh rollouts are sure of it and can say why."""
    view, chosen, better, *_ = lapse
    comparison = player.compare(view, aim, [better, chosen], rollouts, seed=1)
    cost, reason = comparison.gap(better, chosen), comparison.reason(better, chosen)
    least = max(SMALLEST_MISTAKE * view.public.rules.fair_share, SURE_ERRORS * cost.error)
    if cost.mean < least or not reason.difference:
        return None
    points = comparison.points_saved(better, chosen).mean
    is_about_points = reason.difference.topic is not Topic.WINNING and points > least
    return Mistake(reason, cost.mean, points if is_about_points else None)

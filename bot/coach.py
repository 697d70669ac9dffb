"""Hints and reviews: who may have one, and the AI's work for it."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bot.ai import coaching
from bot.ai.choices import Choice, Hint, Mistake
from bot.ai.pool import AiPool
from bot.domain.setup import Stakes
from bot.engine.round import Round
from bot.engine.views import SeatView
from bot.errors import Refusal
from bot.tables.chairs import Chair
from bot.tables.views import HandView, Revealed

MISTAKES_SHOWN = 3
DOUBTS_SEARCHED = 60
SUSPECTS_CONFIRMED = 8
FIRST_LOOK = 0.2
"""The share of a move's rollouts that sorts the doubts. Suspects then get all of them afresh."""


class NotPractice(Refusal):
    pass


class NotOnTurn(Refusal):
    pass


class StillWorking(Refusal):
    """On this person's last request."""


class Coach:
    def __init__(self, ai: AiPool) -> None:
        self._ai = ai
        self._helping: set[int] = set()

    async def hint(self, view: HandView) -> Hint:
        if view.table.setup.stakes is not Stakes.PRACTICE:
            raise NotPractice
        if not view.turn:
            raise NotOnTurn
        with self._one_at_a_time(view.chair):
            return await self._ai.study(lambda ai: coaching.hint(ai, view.own, self._ai.rollouts))

    async def review(
        self, game: Revealed, report: Callable[[float], Awaitable[None]]
    ) -> list[Mistake]:
        """The player's costliest decisions. `report` is told the share of the work done."""
        study, rollouts = self._ai.study, self._ai.rollouts
        with self._one_at_a_time(game.chair):
            await report(0)
            doubts = []
            for round_ in game.rounds:
                own = _own_decisions(round_, game.chair)
                doubts += await study(partial(coaching.doubts, decisions=own))
            doubts = sorted(doubts, key=lambda doubt: doubt.log_chance)[:DOUBTS_SEARCHED]

            work = FIRST_LOOK * len(doubts) + min(SUSPECTS_CONFIRMED, len(doubts))
            costs: list[float] = []
            for doubt in doubts:
                await report(FIRST_LOOK * len(costs) / work)
                quick = int(FIRST_LOOK * rollouts)
                costs.append(await study(partial(coaching.cost, doubt=doubt, rollouts=quick)))
            suspects = sorted(range(len(doubts)), key=lambda i: -costs[i])[:SUSPECTS_CONFIRMED]
            mistakes = []
            for done, i in enumerate(suspects):
                await report((FIRST_LOOK * len(doubts) + done) / work)
                if found := await study(
                    partial(coaching.judge, doubt=doubts[i], rollouts=rollouts)
                ):
                    mistakes.append(found)
        return sorted(mistakes, key=lambda mistake: -mistake.saving)[:MISTAKES_SHOWN]

    @contextmanager
    def _one_at_a_time(self, chair: Chair) -> Iterator[None]:
        assert chair.player
        if chair.player.id in self._helping:
            raise StillWorking
        self._helping.add(chair.player.id)
        try:
            yield
        finally:
            self._helping.discard(chair.player.id)


def _own_decisions(round_: Round, chair: Chair) -> Iterator[tuple[SeatView, Choice]]:
    for then, move in round_.history():
        if move.seat == chair.seat and chair.chose_at(then.public) and not then.public.plays_itself:
            yield then.view(chair.seat), move.cards

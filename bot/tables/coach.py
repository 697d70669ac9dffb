"""Who may have a hint, a review or a game's records, and when."""

from collections.abc import Awaitable, Callable, Iterator, Set
from contextlib import contextmanager
from functools import partial

from bot.ai import coaching
from bot.ai.choices import Choice, Hint, Mistake
from bot.ai.thinker import Thinker
from bot.engine.laws import Seat
from bot.engine.round import Round
from bot.engine.views import SeatView
from bot.errors import Refusal
from bot.store.tables import Kind
from bot.tables.hall import Hall
from bot.tables.schedule import end_of
from bot.tables.state import Moment, moment
from bot.tables.table import Table

COACHING_BUDGETS = 3
"""A hint or a verdict gets this many times a move's rollouts, since its numbers are shown."""

MISTAKES_SHOWN = 3
DOUBTS_SEARCHED = 60
SUSPECTS_CONFIRMED = 8
FIRST_LOOK = 0.2
"""The share of that budget which sorts the doubts. Suspects then get a whole, fresh one."""


class NotYet(Refusal):
    def __init__(self, opens_at: float) -> None:
        super().__init__("Others are still playing these cards.")
        self.opens_at = opens_at


class Coach:
    def __init__(self, hall: Hall, thinker: Thinker) -> None:
        self._hall = hall
        self._thinker = thinker
        self._rollouts = COACHING_BUDGETS * thinker.rollouts
        self._helping: set[int] = set()

    async def hint(self, table: Table, discord_id: int) -> Hint:
        seat = table.seat_of(discord_id)
        if table.state.setup.kind is not Kind.PRACTICE:
            raise Refusal("Hints are for practice games: `/hearts start practice:True`.")
        if seat not in table.turns:
            raise Refusal("It is not your turn. Ask again when it is.")
        view = table.state.game.latest.view(seat)
        with self._one_at_a_time(discord_id):
            return await self._thinker.study(lambda mind: coaching.hint(mind, view, self._rollouts))

    def rounds(self, table: Table, discord_id: int) -> tuple[Round, ...]:
        """The finished rounds, all hands showing, once that can spoil nothing."""
        state = table.state
        if state.seat_of(discord_id) is None:
            raise Refusal("That is only for those who played. `/hearts history` has your games.")
        if not state.ending:
            raise Refusal("That game is still running. Ask again when it is over.")
        if state.setup.day and self._hall.now() < end_of(state.setup.day):
            raise NotYet(end_of(state.setup.day))
        if not state.game.finished:
            raise Refusal("No round of that game was finished, so there is nothing to show.")
        return state.game.finished

    async def review(
        self, table: Table, discord_id: int, report: Callable[[float], Awaitable[None]]
    ) -> list[Mistake]:
        """The player's costliest decisions. `report` is told the share of the work done."""
        rounds, seat = self.rounds(table, discord_id), table.state.seat_of(discord_id)
        assert seat is not None
        study, rollouts = self._thinker.study, self._rollouts
        with self._one_at_a_time(discord_id):
            doubts = []
            for round_ in rounds:
                own = _own_decisions(round_, seat, table.state.chairs[seat].stood_in_for)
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
    def _one_at_a_time(self, discord_id: int) -> Iterator[None]:
        if discord_id in self._helping:
            raise Refusal("I am still working on your last request. One moment.")
        self._helping.add(discord_id)
        try:
            yield
        finally:
            self._helping.discard(discord_id)


def _own_decisions(
    round_: Round, seat: Seat, stood_in_for: Set[Moment]
) -> Iterator[tuple[SeatView, Choice]]:
    for then, move in round_.history():
        public = then.public
        if move.seat == seat and not public.plays_itself and moment(public) not in stood_in_for:
            yield then.view(seat), move.cards

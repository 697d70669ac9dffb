"""Reviews of one game, and the points given away over many."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bot.ai import coaching
from bot.ai.advice import Mistake, Review
from bot.ai.choices import Choice
from bot.ai.pool import AiPool
from bot.coach import StillWorking
from bot.engine.round import Round
from bot.engine.rules import Mode
from bot.errors import Refusal
from bot.store import Store
from bot.tables.chairs import Chair
from bot.tables.hall import Hall
from bot.tables.views import Revealed

MISTAKES_SHOWN = 3
SUSPECTS_JUDGED = 6
GAMES_COMPARED = 20
"""How many of someone's latest games in each mode show how they are coming on."""


class Reviews:
    def __init__(self, ai: AiPool, hall: Hall, store: Store) -> None:
        self._ai = ai
        self._hall = hall
        self._store = store
        self._busy: set[tuple[str, int]] = set()

    async def review(self, game: Revealed, report: Callable[[float], Awaitable[None]]) -> Review:
        """`report` is told the share of the work done."""
        assert game.chair.player
        with self._one_at_a_time("review", game.chair.player.id):
            await report(0)
            lapses, rounds = await self._lapses(game)
            suspects = sorted(lapses, key=lambda lapse: -lapse.worth)[:SUSPECTS_JUDGED]
            mistakes: list[Mistake] = []
            while suspects and len(mistakes) < MISTAKES_SHOWN:
                await report((1 + len(mistakes)) / (1 + MISTAKES_SHOWN))
                work = partial(coaching.judge, lapse=suspects.pop(0), aim=game.table.setup.aim)
                if mistake := await self._ai.study(work):
                    mistakes.append(mistake)
        mistakes.sort(key=lambda mistake: -mistake.worth)
        given_away = coaching.given_away(lapses, rounds) if rounds else None
        return Review(given_away, coaching.habits(lapses, rounds), mistakes)

    async def given_away(self, user_id: int) -> dict[Mode, list[float]]:
        """Points a round, oldest first, in those of their latest games that have been priced."""
        by_mode: dict[Mode, list[float]] = {}
        for _, mode, points in await self._store.results.given_away(user_id, GAMES_COMPARED):
            if points is not None:
                by_mode.setdefault(mode, []).append(points)
        return by_mode

    async def price_latest_games(self, user_id: int) -> None:
        """This waits until someone asks: pricing every game would take half a core at full load."""
        with suppress(StillWorking), self._one_at_a_time("pricing", user_id):
            results = self._store.results
            for table_id, _, points in await results.given_away(user_id, GAMES_COMPARED):
                if points is None:
                    with suppress(Refusal):
                        game = await (await self._hall.table(table_id)).reveal(user_id)
                        lapses, rounds = await self._lapses(game)
                        if rounds:
                            points = coaching.given_away(lapses, rounds)
                            await results.save_given_away(table_id, user_id, points)

    async def _lapses(self, game: Revealed) -> tuple[list[coaching.Lapse], int]:
        """And in how many rounds the player chose anything."""
        lapses, rounds = [], [r for r in game.rounds if game.chair.chose_in(r.public.number)]
        for round_ in rounds:
            decisions = (  # lazy, so that the AI's thread replays the round
                (then.view(game.chair.seat), choice)
                for then, choice in own_decisions(round_, game.chair)
            )
            work = partial(coaching.lapses, decisions=decisions, aim=game.table.setup.aim)
            lapses += await self._ai.study(work)
        return lapses, len(rounds)

    @contextmanager
    def _one_at_a_time(self, job: str, who: int) -> Iterator[None]:
        if (job, who) in self._busy:
            raise StillWorking
        self._busy.add((job, who))
        try:
            yield
        finally:
            self._busy.discard((job, who))


def own_decisions(round_: Round, chair: Chair) -> Iterator[tuple[Round, Choice]]:
    for then, move in round_.history():
        if move.seat == chair.seat and chair.chose_at(then.public) and not then.public.plays_itself:
            yield then, move.cards

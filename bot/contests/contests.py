"""Opening a contest, each person's one try at it, and the score of that."""

from datetime import UTC, date, datetime, time, timedelta

from bot.ai.pool import AiPool
from bot.contests.par import LEVEL, SEAT, expert_margin
from bot.domain.contests import Contest, daily_name, day_of
from bot.domain.outcome import Ending, Outcome, margin
from bot.domain.people import Person
from bot.domain.setup import ClockPolicy, Setup, Stakes
from bot.engine.rules import Rules
from bot.errors import Refusal
from bot.levels import Aim
from bot.locks import Locks
from bot.store import Store
from bot.store.contests import save_score
from bot.store.database import Transaction
from bot.tables.hall import Hall
from bot.tables.table import Table
from bot.tasks import Tasks

DAILY_RULES = Rules().changed(rounds=4)
GRACE_SECONDS = 30 * 60
"""The least that a try gets, however late it begins."""


class AlreadyTried(Refusal):
    """Before they were forgotten."""


async def keep_score(transaction: Transaction, outcome: Outcome) -> None:
    if outcome.setup.deals and outcome.ending is Ending.FINISHED:
        for result in outcome.results:
            score = margin(outcome.totals, result.seat)
            await save_score(transaction, outcome.setup.deals, result.player_id, score)


class Contests:
    def __init__(self, store: Store, hall: Hall, ai: AiPool) -> None:
        self._store = store
        self._hall = hall
        self._ai = ai
        self._people = Locks()
        self._tasks = Tasks()
        self._expert_is_playing: set[str] = set()

    async def close(self) -> None:
        await self._tasks.close()

    def today(self) -> date:
        return datetime.fromtimestamp(self._hall.now(), UTC).date()

    async def named(self, name: str) -> Contest | None:
        return await self._store.contests.named(name)

    async def daily(self) -> Contest:
        """Today's, which opens when the first person asks for it."""
        day = self.today()
        if contest := await self.named(daily_name(day)):
            return contest
        midnight = datetime.combine(day + timedelta(1), time(), UTC).timestamp()
        await self._store.contests.create(
            contest := Contest(daily_name(day), DAILY_RULES, midnight)
        )
        return contest

    async def enter(self, contest: Contest, here: Person, in_private: Person) -> Table:
        """This person's table: the one that they have, or else a new one."""
        stored, user_id = self._store.contests, here.user_id
        async with self._people.of(user_id):
            if table_id := await stored.table_tried(contest.name, user_id):
                table = await self._hall.table(table_id)
                await table.start_if_private()
            elif await stored.tried_before_being_forgotten(contest.name, user_id):
                raise AlreadyTried
            else:
                table = await self._hall.open(self._setup(contest), in_private)
        if here.guild_id:
            player = await self._store.players.remember(here)
            await stored.enter(contest.name, player.id, here.guild_id)
        if contest.expert_margin is None and contest.name not in self._expert_is_playing:
            self._expert_is_playing.add(contest.name)
            self._tasks.start(self._let_expert_play(contest))
        return table

    async def days_finished(self, user_id: int) -> set[date]:
        return set(filter(None, map(day_of, await self._store.contests.finished_by(user_id))))

    def _setup(self, contest: Contest) -> Setup:
        seconds = max(contest.closes_at - self._hall.now(), GRACE_SECONDS)
        return Setup(
            contest.rules,
            LEVEL,
            Stakes.CONTEST,
            clock=ClockPolicy(game_seconds=seconds),
            aim=Aim.POINTS,
            deals=contest.name,
            seating=(SEAT,),
            embargo=contest.closes_at + GRACE_SECONDS,
        )

    async def _let_expert_play(self, contest: Contest) -> None:
        try:
            secret = await self._store.contests.secret(contest.name)
            score = await expert_margin(self._ai, contest.rules, secret)
            await self._store.contests.save_expert_margin(contest.name, score)
        finally:
            self._expert_is_playing.discard(contest.name)


def streak(finished: set[date], day: date) -> int:
    """Days in a row with a finished daily. It stands until `day` is over.

    >>> streak({date(2026, 1, 1), date(2026, 1, 2)}, date(2026, 1, 3))
    2
    """
    latest = day if day in finished else day - timedelta(1)
    length = 0
    while latest - timedelta(length) in finished:
        length += 1
    return length

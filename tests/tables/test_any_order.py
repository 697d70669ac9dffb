"""Joins, leaves, presses, time-outs and restarts, in any order, against the real store."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.ai import beginner
from bot.engine.cards import each
from bot.errors import Refusal
from bot.levels import Level
from bot.store import Store
from bot.store.database import Database
from bot.store.players import User
from bot.store.tables import Kind, Setup
from bot.tables.hall import Hall
from bot.tables.schedule import ABANDON_SECONDS
from bot.tables.state import TableState
from tests.support.positions import CLASSIC, PLUS

USERS = [User(number, f"user{number}") for number in range(1, 6)]
users = st.sampled_from(USERS)
CHANNEL = 7


class Beginner:
    async def choose(self, view, level):
        return beginner.choose(view)


class AnyOrder(RuleBasedStateMachine):
    """Time is a number here, so a table's timer is woken by hand."""

    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.running = AsyncExitStack()
        self.time, self.rng = 1e9, Random(0)
        self.table_ids, self.moves_seen, self.hall = [], {}, None
        self.run(self._restart())

    def teardown(self):
        self.wait(ABANDON_SECONDS + 1)
        self.wait(ABANDON_SECONDS + 1)
        assert all(table.state.ending for table in self.tables())
        self.runner.run(self.running.aclose())
        self.runner.close()
        self.folder.cleanup()

    def run(self, *actions):
        """All at once, and then whatever has come due."""

        async def attempt(action):
            with suppress(Refusal):
                await action

        async def settled():
            await asyncio.gather(*map(attempt, actions))
            for table in await self.hall.readable(self.table_ids):
                while (due := table.due) and due.at <= self.time:
                    self.hall._timekeeper.watch(table)
                    await asyncio.sleep(0.0002)

        self.runner.run(asyncio.wait_for(settled(), 30))

    def tables(self):
        return self.runner.run(self.hall.readable(self.table_ids))

    async def _restart(self):
        await self.running.aclose()
        database = await self.running.enter_async_context(Database(Path(self.folder.name, "db")))
        self.hall = Hall(Store(database), Beginner(), lambda: self.time, 0, self.rng)
        self.running.push_async_callback(self.hall.close)
        await self.hall.resume()

    @initialize(company=st.lists(users, min_size=1, max_size=4, unique=True))
    def begin_with_a_game(self, company):
        self.open(company[:1], PLUS, Kind.GAME)
        self.join(company[1:])
        self.act(company[0], "start")

    @rule(
        openers=st.lists(users, min_size=1, max_size=2),
        rules=st.sampled_from([PLUS, CLASSIC.changed(rounds=2)]),
        kind=st.sampled_from([Kind.GAME, Kind.PRACTICE]),
    )
    def open(self, openers, rules, kind):
        async def open_as(user):
            setup = Setup(rules, Level.EASY, kind, 1, CHANNEL, ranked=kind is Kind.GAME)
            self.table_ids.append((await self.hall.open(setup, user)).id)

        self.run(*map(open_as, openers))

    @rule(joiners=st.lists(users, max_size=4))
    def join(self, joiners):
        self.run(*(self.hall.join(self.tables()[-1], user) for user in joiners))

    @rule(
        user=users, action=st.sampled_from(["start", "start", "come_back", "leave", "leave_lobby"])
    )
    def act(self, user, action):
        self.run(*(getattr(table, action)(user.discord_id) for table in self.tables()))

    @rule(user=users, moderator=st.booleans())
    def stop(self, user, moderator):
        self.run(self.tables()[-1].stop(user.discord_id, moderator=moderator))

    @rule(times=st.integers(1, 30))
    def press_two_cards_at_once(self, times):
        for table in self.tables():
            for _ in range(times):
                for seat, turn in list(table.turns.items())[:1]:
                    self._press_twice(table, seat, turn.moves)

    def _press_twice(self, table, seat, moves):
        view, chair = table.state.game.latest.view(seat), table.state.chairs[seat]
        size = 3 if view.public.is_passing else 1
        choices = [tuple(self.rng.sample(each(view.legal), size)) for _ in range(2)]
        self.run(*(table.move(chair.player.discord_id, moves, cards) for cards in choices))
        assert table.state.chairs[seat].own_moves == chair.own_moves + 1

    @rule(user=users, behind=st.integers(0, 1))
    def undo(self, user, behind):
        for table in self.tables():
            if (seat := table.state.seat_of(user.discord_id)) is not None:
                self.run(table.undo(user.discord_id, table.state.chairs[seat].moves - behind))

    @rule(seconds=st.sampled_from([31, 211, 211, 601]))
    def wait(self, seconds):
        self.time += seconds
        self.run()

    @rule()
    def restart(self):
        before = [table.state for table in self.tables()]
        self.run(self._restart())
        assert [table.state for table in self.tables()] == before

    @rule(user=users)
    def forget(self, user):
        self.run(self.hall.forget(user.discord_id))
        assert not [t for t in self.tables() if t.state.seat_of(user.discord_id) is not None]

    @invariant()
    def the_log_is_the_game_and_nothing_is_stuck(self):
        for table in self.tables():
            state, saved = table.state, self.runner.run(self.hall.store.tables.load(table.id))
            logged = TableState.replayed(saved)
            assert (logged.game, logged.chairs, logged.ending) == (
                state.game,
                state.chairs,
                state.ending,
            )
            assert bool(state.ending) == (table.due is None)
            assert len(state.lobby) < 4
            for seat, chair in enumerate(state.chairs):
                assert chair.moves >= self.moves_seen.get((table.id, seat), 0)
                self.moves_seen[table.id, seat] = chair.moves

    @invariant()
    def one_table_holds_the_channel_and_each_result_counts_once(self):
        tables, read = self.tables(), self.hall.store.database.read
        assert sum(t.holds_channel and not t.state.ending for t in tables) <= 1
        results = [row[0] for row in self.runner.run(read("SELECT table_id FROM results"))]
        for table in tables:
            humans = sum(chair.player is not None for chair in table.state.chairs)
            if not table.state.ending or table.state.setup.kind is Kind.PRACTICE:
                assert table.id not in results
            elif table.state.game.is_over:
                assert results.count(table.id) == humans


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=25, stateful_step_count=25)

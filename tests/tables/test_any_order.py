"""Joins, leaves, presses, time-outs and restarts, in any order, against the real store."""

from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.domain.people import Person
from bot.domain.setup import Place, Setup, Stakes
from bot.engine.cards import each
from bot.levels import Level
from bot.tables.chairs import Presence
from bot.tables.table import Table
from bot.tables.transitions import replay, restore
from tests.support.positions import CLASSIC, PLUS
from tests.support.wound import WoundHall

PEOPLE = [Person(number, f"user{number}", 1) for number in range(1, 6)]
people = st.sampled_from(PEOPLE)
RULES = [PLUS, CLASSIC.changed(rounds=2), PLUS.changed(players=3), PLUS.changed(teams=True)]


def what_is_kept(state):
    """Whether a player is new is read afresh, and changes with their other tables."""
    chairs = [replace(c, player=c.player and c.player._replace(is_new=False)) for c in state.chairs]
    return state.game, chairs, [(e.player._replace(is_new=False), e.team) for e in state.lobby]


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.world = WoundHall(Path(self.folder.name, "db"))
        self.run, self.rng = self.world.run, Random(0)
        self.table_ids, self.versions_seen = [], {}

    def teardown(self):
        """Left alone, every game with a clock plays on until it is over or everyone is away."""
        with self.folder, self.world:
            self.wait(60 * 60)
            for state in self.states():
                assert state.ending or state.is_paused or len(state.humans) == 1

    def tables(self):
        return [self.world.table(table_id) for table_id in self.table_ids]

    def states(self):
        return [self.world.state(table_id) for table_id in self.table_ids]

    @initialize(company=st.lists(people, min_size=1, max_size=4, unique=True))
    def begin_with_a_game(self, company):
        self.open(company[:1], CLASSIC.changed(rounds=2), Stakes.RANKED)
        self.join(company[1:])
        self.act(company[0], "start")

    @rule(
        openers=st.lists(people, min_size=1, max_size=2),
        rules=st.sampled_from(RULES),
        stakes=st.sampled_from([Stakes.UNRANKED, Stakes.PRACTICE]),
    )
    def open(self, openers, rules, stakes):
        async def open_as(person):
            setup = Setup(rules, Level.EASY, stakes, Place(1, 7))
            self.table_ids.append((await self.world.hall.open(setup, person)).id)

        self.run(*map(open_as, openers))

    @rule(joiners=st.lists(people, max_size=4))
    def join(self, joiners):
        table = self.tables()[-1]
        self.run(*(self.world.hall.join(table, person) for person in joiners))

    @rule(
        person=people,
        action=st.sampled_from(
            ["start", "start", "come_back", "leave", "leave_lobby", "ask_to_stop", "switch_team"]
        ),
    )
    def act(self, person, action):
        self.run(*(getattr(table, action)(person.user_id) for table in self.tables()))

    @rule()
    def call_off(self):
        self.run(self.tables()[-1].call_off())

    @rule(times=st.integers(1, 30))
    def press_two_cards_at_once(self, times):
        for table in self.tables():
            for _ in range(times):
                for turn in self.world.call(table.overview).turns[:1]:
                    self._press_twice(table, turn)

    def _press_twice(self, table: Table, turn):
        state = self.world.state(table.id)
        view, chair = state.game.latest.view(turn.seat), state.chairs[turn.seat]
        size = 3 if view.public.is_passing else 1
        choices = [tuple(self.rng.sample(each(view.legal), size)) for _ in range(2)]
        self.run(*(table.move(chair.player.user_id, turn.version, cards) for cards in choices))
        assert self.world.state(table.id).chairs[turn.seat].own_moves == chair.own_moves + 1

    @rule(person=people, behind=st.integers(0, 1))
    def undo(self, person, behind):
        for table, state in zip(self.tables(), self.states(), strict=True):
            if chair := state.chair_of(person.user_id):
                self.run(table.undo(person.user_id, chair.version - behind))

    @rule(seconds=st.sampled_from([31, 91, 211, 601]))
    def wait(self, seconds):
        self.world.wait(seconds)

    @rule(killed=st.booleans())
    def restart(self, killed):
        before = list(map(what_is_kept, self.states()))
        self.world.restart(killed=killed)
        assert list(map(what_is_kept, self.states())) == before

    @rule(person=people)
    def forget(self, person):
        self.run(self.world.hall.forget(person.user_id))
        assert not [state for state in self.states() if state.chair_of(person.user_id)]

    @invariant()
    def the_log_is_the_game(self):
        for table_id, state in zip(self.table_ids, self.states(), strict=True):
            *_, logged = replay(saved := self.run(self.world.store.tables.load(table_id)))
            assert restore(saved) == logged
            assert what_is_kept(logged)[:2] == what_is_kept(state)[:2]
            assert logged.ending == state.ending
            assert len(state.lobby) < state.setup.rules.players
            for chair in state.chairs:
                assert chair.version >= self.versions_seen.get((table_id, chair.seat), 0)
                self.versions_seen[table_id, chair.seat] = chair.version

    @invariant()
    def nothing_waits_but_for_a_human_who_is_there(self):
        for state in self.states():
            if state.chairs and not state.ending and not state.is_paused:
                assert state.game.current
                for seat in state.game.current.public.to_move:
                    assert state.chairs[seat].presence is Presence.PRESENT

    @invariant()
    def one_table_holds_the_channel_and_each_result_counts_once(self):
        holding = "SELECT * FROM tables WHERE holds_channel AND ended_at IS NULL"
        assert len(self.world.query(holding)) <= 1
        results = [table_id for (table_id,) in self.world.query("SELECT table_id FROM results")]
        for table_id, state in zip(self.table_ids, self.states(), strict=True):
            if not state.ending or state.setup.stakes is Stakes.PRACTICE:
                assert table_id not in results
            elif state.game.is_over:
                assert results.count(table_id) == sum(c.player is not None for c in state.chairs)


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=25, stateful_step_count=25)

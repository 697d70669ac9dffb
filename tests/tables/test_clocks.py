import time
from asyncio import sleep, timeout
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.assembly import opened_store
from bot.domain.setup import ClockPolicy, Place, Setup
from bot.engine.cards import each
from bot.levels import Level
from bot.tables.chairs import Chair
from bot.tables.hall import Hall
from bot.tables.turns import Stage
from tests.support.positions import CLASSIC
from tests.support.wound import WoundHall
from tests.tables.test_races import SETUP, humans, person

HOUR, DAY = 60 * 60, 24 * 60 * 60


@pytest.fixture
def world(tmp_path):
    with WoundHall(tmp_path / "hearts.db", pace=1) as world:
        yield world


def stages(world):
    return {turn.stage for turn in world.call(world.table().overview).turns}


def missed(world):
    return sum(chair.missed_moves for chair in world.state().chairs)


@pytest.mark.parametrize(("own", "by_ai", "too_many"), [(8, 4, False), (7, 4, True), (0, 0, False)])
def test_a_third_of_the_moves_may_be_the_stand_ins_but_no_more(own, by_ai, too_many):
    assert Chair(0, own_moves=own, missed_moves=by_ai).missed_too_many == too_many


def test_a_clock_runs_from_when_the_turn_was_shown(world):
    world.screens.is_down = True
    table = humans(world, 4)
    world.wait(HOUR)
    world.screens.is_down = False
    world.call(world.screens.show, table)
    world.wait(29)
    assert stages(world) == {Stage.BEGUN}
    world.wait(60)
    assert (stages(world), missed(world)) == ({Stage.REMINDED}, 0)
    world.wait(2)
    assert missed(world) == 4


@pytest.mark.parametrize("step", [-HOUR, HOUR])
def test_a_step_of_the_system_clock_changes_no_pause_and_no_deadline(world, step):
    table = humans(world, 4)
    for user_id in range(1, 5):
        world.run(table.move(user_id, 0, tuple(each(world.call(table.hand, user_id).own.hand))[:3]))
    world.system_clock_error = step
    world.wait(0.9)
    assert not world.state().game.latest.public.played
    world.wait(0.2)
    assert world.state().game.latest.public.played
    world.wait(89)
    assert not missed(world)
    world.wait(2)
    assert missed(world) == 1


@pytest.mark.parametrize("killed", [False, True])
def test_a_slow_deadline_outlives_a_restart_moved_on_by_the_time_off(world, killed):
    humans(world, 2, replace(SETUP, clock=ClockPolicy(8 * HOUR)))
    world.wait(5 * HOUR)
    world.restart(off_for=3 * DAY, killed=killed)
    assert world.hall.tables_in_memory == 0
    world.wait(3 * HOUR - 60)
    assert not missed(world)
    world.wait(6 * 60)
    assert missed(world) == 2


def test_a_slow_game_is_abandoned_after_three_clocks_if_that_is_over_a_week(world):
    humans(world, 1, replace(SETUP, clock=ClockPolicy(3 * DAY)))
    world.wait(9 * DAY - HOUR)
    assert world.query("SELECT ending FROM tables") == [(None,)]
    world.wait(2 * HOUR)
    assert world.query("SELECT ending FROM tables") == [("abandoned",)]


def test_a_restart_loads_no_game_that_is_only_waiting_for_its_one_player(world):
    for number in range(1, 4):
        world.run(world.hall.open(replace(SETUP, place=Place()), person(number)))
    world.restart()
    assert world.hall.tables_in_memory == 0


async def test_an_expert_that_thinks_ahead_still_keeps_to_the_pace(tmp_path, ai):
    async with opened_store(tmp_path / "hearts.db") as store, timeout(60):
        hall = Hall(store, ai, time.time, pace=0.2)
        table = await hall.open(Setup(CLASSIC.changed(passing="none"), Level.EXPERT), person(1))
        while not table.overview().round.tricks:
            if turn := (hand := table.hand(1)).turn:
                await table.move(1, turn.version, (each(hand.own.legal)[0],))
            await sleep(0.01)
        await hall.close()
        log = (await store.tables.load(table.id)).log
    pauses = [row["at"] - before["at"] for before, row in pairwise(log) if '"ai"' in row["data"]]
    assert min(pauses) > 0.19

import asyncio

import pytest

from bot.domain.people import Person
from bot.domain.setup import Place, Setup
from bot.engine.cards import each
from bot.levels import Level
from bot.tables import refusals
from tests.support.positions import CLASSIC
from tests.support.wound import WoundHall

SETUP = Setup(CLASSIC, Level.EASY, place=Place(1, 1))


def person(number):
    return Person(number, f"user{number}", 1)


@pytest.fixture
def world(tmp_path):
    with WoundHall(tmp_path / "hearts.db", pace=1) as world:
        yield world


def humans(world, how_many, setup=SETUP):
    table = world.run(world.hall.open(setup, person(1)))
    for number in range(2, how_many + 1):
        world.run(world.hall.join(table, person(number)))
    world.run(table.start(1))
    return table


def test_two_starts_at_once_open_one_table(world):
    table, refusal = world.run(*(world.hall.open(SETUP, person(n)) for n in (1, 2)))
    assert refusal == refusals.ChannelHeld(table.id)


def test_two_joins_for_the_last_seat_seat_one(world):
    table = world.run(world.hall.open(SETUP, person(1)))
    *_, late = world.run(*(world.hall.join(table, person(n)) for n in (2, 3, 4, 5)))
    assert isinstance(late, refusals.AlreadyStarted)
    assert sorted(chair.player.user_id for chair in world.state().chairs) == [1, 2, 3, 4]


def test_two_asking_for_a_seat_at_once_make_one_request(world):
    table = humans(world, 3)
    first, second = world.run(*(world.hall.ask_for_seat(table, person(n)) for n in (4, 5)))
    assert first is None
    assert isinstance(second, refusals.SeatAlreadyAskedFor)
    assert world.state().request.player.user_id == 4


@pytest.mark.parametrize("steps_late", range(0, 12, 2))
def test_a_press_just_as_the_clock_runs_out_makes_one_move(world, steps_late):
    table = humans(world, 4)
    world.wait(89)
    hand = tuple(each(world.call(table.hand, 1).own.hand))

    async def press():
        world.loop.now += 1.5
        for _ in range(steps_late):
            await asyncio.sleep(0)
        await table.move(1, 0, hand[:3])

    world.run(press())
    chair = world.state().chair_of(1)
    assert (chair.version, chair.own_moves + chair.missed_moves) == (1, 1)
    assert (world.state().game.latest.passes[chair.seat] == hand[:3]) == bool(chair.own_moves)

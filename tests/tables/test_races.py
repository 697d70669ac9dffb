import asyncio
import time
from itertools import pairwise

import pytest

from bot.engine.cards import each
from bot.errors import Refusal
from bot.levels import Level
from bot.store import Store
from bot.store.database import Database
from bot.store.players import User
from bot.store.tables import Setup
from bot.tables import events
from bot.tables.events import By
from bot.tables.hall import ChannelHeld, Hall
from bot.tables.schedule import SENDING_GRACE_SECONDS, Job
from tests.support.positions import CLASSIC

SETUP = Setup(CLASSIC, Level.EASY, guild_id=1, channel_id=1)
NOW = 1000.0


def user(number):
    return User(number, f"user{number}")


@pytest.fixture
async def hall(tmp_path, thinker):
    async with Database(tmp_path / "hearts.db") as database:
        hall = Hall(Store(database), thinker, lambda: NOW, pace=1)
        yield hall
        await hall.close()


async def four_humans(hall):
    table = await hall.open(SETUP, user(1))
    for number in (2, 3, 4):
        await hall.join(table, user(number))
    return table


async def test_two_starts_at_once_open_one_table(hall):
    table, refusal = await asyncio.gather(
        *(hall.open(SETUP, user(n)) for n in (1, 2)), return_exceptions=True
    )
    assert isinstance(refusal, ChannelHeld)
    assert refusal.holder is table


async def test_two_joins_for_the_last_seat_seat_one(hall):
    table = await hall.open(SETUP, user(1))
    *_, late = await asyncio.gather(
        *(hall.join(table, user(n)) for n in (2, 3, 4, 5)), return_exceptions=True
    )
    assert isinstance(late, Refusal)
    assert sorted(chair.player.discord_id for chair in table.state.chairs) == [1, 2, 3, 4]


@pytest.mark.parametrize("order", [1, -1])
async def test_a_press_just_as_the_clock_runs_out_makes_one_move(hall, order):
    table = await four_humans(hall)
    for seat in range(4):
        table.nudge(seat)
    due, hand = table.due, tuple(each(table.hand(0).own.hand))
    assert (due.job, due.seat) == (Job.TIME_OUT, 0)
    press = table.move(table.state.chairs[0].player.discord_id, 0, hand[:3])
    time_out = table.carry_out(due, events.Moved(0, hand[-3:], By.STAND_IN))
    await asyncio.gather(*[press, time_out][::order])
    view = table.hand(0)
    assert view.chair.moves == 1
    assert (view.own.passed, view.chosen_by_stand_in) == (
        (hand[:3], ()) if order == 1 else (hand[-3:],) * 2
    )


async def test_a_clock_runs_from_when_the_hand_was_sent(hall):
    table = await four_humans(hall)
    assert table.due.at == NOW + SENDING_GRACE_SECONDS + 30
    hall.start_clock(table, 2, moves=0, at=NOW + 5)
    assert table.due == (NOW + 35, Job.NUDGE, 2)


async def test_cards_that_no_human_chooses_are_paced(hall):
    table = await four_humans(hall)
    for seat, chair in enumerate(table.state.chairs):
        await table.move(chair.player.discord_id, 0, tuple(each(table.hand(seat).own.hand))[:3])
    assert table.due[:2] == (NOW + 1, Job.PLAY_ITSELF)
    assert not table.state.game.latest.public.played


async def test_an_expert_that_thinks_ahead_still_keeps_to_the_pace(hall, thinker):
    paced = Hall(hall.store, thinker, time.time, pace=0.2)
    table = await paced.open(Setup(CLASSIC.changed(passing="none"), Level.EXPERT), user(1))
    async with asyncio.timeout(60):
        while not table.state.game.latest.public.tricks:
            for seat, turn in list(table.turns.items()):
                await table.move(1, turn.moves, (each(table.hand(seat).own.legal)[0],))
            await asyncio.sleep(0.01)
    await paced.close()
    log = (await hall.store.tables.load(table.id)).log
    pauses = [entry.at - before.at for before, entry in pairwise(log) if '"ai"' in entry.data]
    assert min(pauses) > 0.19

"""Every database format that was ever released must open whole. Never edit a dump: add one."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import date
from importlib import resources
from pathlib import Path

import pytest

from bot.engine.cards import each, write_cards
from bot.engine.rules import Mode
from bot.levels import Level
from bot.store import Store
from bot.store.database import Database
from bot.store.rankings import BoardQuery, Measure
from bot.tables.events import Ending
from bot.tables.hall import Hall
from tests.support.positions import CLASSIC

DUMPS = Path(__file__).parent / "formats"
SERVER, FIRST, SECOND = 1456074443980800056, 1456074443980800061, 1456074443980800063
DAY, NOW = date(2026, 1, 1), 1767225700


@pytest.fixture
async def hall(tmp_path, thinker):
    """On format 1: a finished game, a practice game after an undo, and a daily in mid-pass."""
    with closing(sqlite3.connect(tmp_path / "hearts.db")) as old:
        old.executescript((DUMPS / "1.sql").read_text())
    async with Database(tmp_path / "hearts.db") as database:
        hall = Hall(Store(database), thinker, lambda: NOW, pace=0)
        yield hall
        await hall.close()


def test_each_format_has_a_dump():
    migrations = list(resources.files("bot.store").joinpath("migrations").iterdir())
    assert sorted(int(dump.stem) for dump in DUMPS.iterdir()) == [*range(1, len(migrations) + 1)]


async def test_the_finished_game_and_its_ratings_are_whole(hall):
    finish = (await hall.table(1)).overview().finish
    assert (finish.ending, finish.places) == (Ending.FINISHED, (3, 1, 4, 1))
    assert finish.totals == (5, 2, 7, 2)
    query = BoardQuery(SERVER, Mode.CLASSIC, Measure.RATING, 0, DAY)
    page = await hall.store.rankings.page(query, 1, FIRST)
    assert [(row.name, row.value) for row in page.rows] == [("first", 1032), ("second", 809)]


async def test_the_servers_settings_are_whole(hall):
    defaults = await hall.store.servers.defaults(SERVER)
    assert (defaults.level, defaults.turn_seconds) == (Level.EASY, 60)
    assert defaults.rules[Mode.CLASSIC] == CLASSIC.changed(rounds=1, jack_of_diamonds=True)


async def test_the_daily_keeps_its_cards(hall):
    (daily,) = await hall.of(SECOND)
    assert daily.state.game.latest.public.to_move == (2,)
    assert daily.next_deal().hands == daily.state.game.latest.dealt


async def test_the_running_game_is_as_it_stood_and_can_be_finished(hall):
    (table,) = await hall.of(FIRST)
    assert write_cards(table.state.game.latest.public.trick.cards) == "2D 4D 6D"
    assert (await hall.store.messages.address(table.id, "hand3")).message_id == 1456074453292154881
    async with asyncio.timeout(60):
        while not table.state.ending:
            if turn := table.turns.get(3):
                await table.move(FIRST, turn.moves, (each(table.hand(3).own.legal)[0],))
            await asyncio.sleep(0.001)
    assert table.state.ending is Ending.FINISHED

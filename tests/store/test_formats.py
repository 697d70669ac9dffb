"""Every database format that was ever released must open whole. Never edit a dump: add one."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.domain.outcome import Ending
from bot.domain.standings import BoardQuery, Measure
from bot.engine.cards import each, write_cards
from bot.engine.rules import Mode
from bot.levels import Level
from bot.store.database import migrations
from tests.support.loopback.process import environment
from tests.support.positions import CLASSIC
from tests.support.wound import WoundHall

DUMPS = Path(__file__).parent / "formats"
SERVER, FIRST, SECOND = 1456074443980800056, 1456074443980800061, 1456074443980800063


def restore(dump, path):
    with closing(sqlite3.connect(path)) as old:
        old.executescript((DUMPS / dump).read_text())
    return path


@pytest.fixture(params=["1.sql", "2.sql"])
def world(request, tmp_path):
    """A finished game, a practice game after an undo, and a daily in mid-pass."""
    with WoundHall(restore(request.param, tmp_path / "hearts.db")) as world:
        yield world


def test_each_format_has_a_dump():
    formats = {int(dump.stem.partition("-")[0]) for dump in DUMPS.glob("*.sql")}
    assert formats == set(range(1, len(migrations()) + 1))


def test_the_finished_game_is_whole_and_its_places_are_rated_again(world):
    outcome = world.call(world.table(1).overview).outcome
    assert (outcome.ending, outcome.places) == (Ending.FINISHED, (3, 1, 4, 1))
    assert outcome.totals == (5, 2, 7, 2)
    page = world.run(
        world.store.rankings.page(BoardQuery(SERVER, Mode.CLASSIC, Measure.RATING), 1, 0)
    )
    assert [(row.user_id, row.value) for row in page.rows] == [(FIRST, 1089), (SECOND, 723)]
    (game,) = world.run(world.store.results.history(FIRST, 0, 9))
    assert (game.place, game.total, game.rounds) == (1, 2, 1)


def test_the_servers_settings_are_whole(world):
    defaults = world.run(world.store.servers.defaults(SERVER))
    assert (defaults.level, defaults.turn_seconds) == (Level.EASY, 60)
    assert defaults.rules[Mode.CLASSIC] == CLASSIC.changed(rounds=1, jack_of_diamonds=True)


def test_stored_rules_name_every_rule_so_that_no_default_can_change_them(world):
    for (rules,) in world.query("SELECT rules FROM tables UNION SELECT rules FROM server_rules"):
        for name in ("mode", "players", "teams", "passing", "queen_breaks_hearts", "moon"):
            assert f'"{name}"' in rules
        assert '"target"' in rules or '"rounds"' in rules


def test_the_daily_keeps_its_cards(world):
    (daily,) = world.run(world.hall.of(SECOND))
    state = world.state(daily.id)
    assert state.game.latest.public.to_move == (2,)
    assert daily._ledger.next_deal(state).hands == state.game.latest.dealt


def test_the_running_game_is_as_it_stood_and_can_be_finished(world):
    (table,) = world.run(world.hall.of(FIRST))
    assert write_cards(world.state(table.id).game.latest.public.trick.cards) == "2D 4D 6D"
    assert (
        world.run(world.store.messages.addresses(table.id))["dm1"].message_id == 1456074453292154881
    )
    while not world.state(table.id).ending:
        hand = world.call(table.hand, FIRST)
        world.run(table.move(FIRST, hand.turn.version, (each(hand.own.legal)[0],)))
    assert world.state(table.id).ending is Ending.FINISHED


KILLED_HALF_WAY = """
import asyncio, os, pathlib, signal, sys
from bot import assembly, upgrade

async def die(transaction):
    os.kill(os.getpid(), signal.SIGKILL)

upgrade.rebuild_ratings = die
asyncio.run(assembly.opened_store(pathlib.Path(sys.argv[1])).__aenter__())
"""


def test_a_migration_that_is_killed_leaves_the_old_database_as_it_was(tmp_path):
    def contents():
        with closing(sqlite3.connect(path)) as database:
            return [*database.iterdump(), *database.execute("PRAGMA user_version")]

    path = restore("1-evening.sql", tmp_path / "hearts.db")
    before = contents()
    killed = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, path], env=environment())
    assert killed.returncode == -signal.SIGKILL
    assert contents() == before
    with WoundHall(path) as world:
        assert world.query("PRAGMA user_version") == [(2,)]
        assert not world.query("PRAGMA foreign_key_check")

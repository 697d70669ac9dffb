import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.assembly import opened_store
from bot.errors import HostError, StorageError
from bot.store import database


async def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    path = tmp_path / "hearts.db"
    with closing(sqlite3.connect(path)) as newer:
        newer.executescript("CREATE TABLE future (x); PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(HostError, match="newer version"):
        await opened_store(path).__aenter__()
    assert path.read_bytes() == before


async def test_an_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(HostError, match=r"needs 3\.35"):
        await opened_store(tmp_path / "hearts.db").__aenter__()


def test_only_sql_files_are_migrations(tmp_path, monkeypatch):
    (tmp_path / "migrations").mkdir()
    for name in (".DS_Store", "._001_first.sql", "001_first.sql", "001_first.sql~"):
        (tmp_path / "migrations" / name).write_text(name)
    monkeypatch.setattr(database.resources, "files", lambda package: tmp_path)
    assert database.migrations() == ["001_first.sql"]


async def test_one_transactions_failure_undoes_no_other(tmp_path):
    async with opened_store(tmp_path / "hearts.db") as store:

        async def add(*ids):
            async with store.transaction() as transaction:
                for id_ in ids:
                    await transaction.execute("INSERT INTO players (id) VALUES (?)", (id_,))

        outcomes = await asyncio.gather(add(1, 2), add(3, 3), add(4, 5), return_exceptions=True)
        assert isinstance(outcomes[1], StorageError)
        async with store.transaction() as transaction:
            rows = await transaction.execute_fetchall("SELECT id FROM players")
        assert [row[0] for row in rows] == [1, 2, 4, 5]


def all_bytes(folder: Path):
    return b"".join(path.read_bytes() for path in folder.iterdir())


async def test_among_thousands_no_byte_of_the_forgotten_is_left_in_any_file(tmp_path):
    rng = Random(0)
    user_ids = [rng.randrange(2**59, 2**61) for _ in range(4000)]
    async with opened_store(tmp_path / "hearts.db") as store:
        async with store.transaction() as transaction:
            await transaction.executemany("INSERT INTO players VALUES (?)", zip(range(4000)))
            await transaction.executemany(
                "INSERT INTO identities (player_id, user_id) VALUES (?, ?)", enumerate(user_ids)
            )
            named = [(n, f"name{user_id}") for n, user_id in enumerate(user_ids)]
            await transaction.executemany(
                "INSERT INTO names VALUES (?, 1, ?)", rng.sample(named, 4000)
            )
        assert await store.erasure.scrub(now=0)
        await store.erasure._database.write("PRAGMA synchronous = OFF")
        forgotten = set(rng.sample(user_ids, 1000))
        for user_id in forgotten:
            await store.erasure.forget(user_id, now=0)
        assert await store.erasure.scrub(now=0)
        stored = all_bytes(tmp_path)
    left = {u for u in user_ids if u.to_bytes(8) in stored or f"name{u}".encode() in stored}
    assert left == set(user_ids) - forgotten

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import HostError
from bot.store.database import Database, StorageError


async def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    path = tmp_path / "hearts.db"
    with closing(sqlite3.connect(path)) as newer:
        newer.executescript("CREATE TABLE future (x); PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(HostError, match="newer version"):
        await Database(path).__aenter__()
    assert path.read_bytes() == before


async def test_one_transactions_failure_undoes_no_other(tmp_path):
    async with Database(tmp_path / "hearts.db") as database:

        async def add(*ids):
            async with database.transaction() as writer:
                for id_ in ids:
                    await writer.execute("INSERT INTO players (id) VALUES (?)", (id_,))

        outcomes = await asyncio.gather(add(1, 2), add(3, 3), add(4, 5), return_exceptions=True)
        assert isinstance(outcomes[1], StorageError)
        assert [row[0] for row in await database.read("SELECT id FROM players")] == [1, 2, 4, 5]

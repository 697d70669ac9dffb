"""Appending to the tables' event logs."""

import asyncio
import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database, Transaction


class LogEntry(NamedTuple):
    table_id: int
    number: int
    at: float
    kind: str
    data: str
    play_time: float


_COLUMNS = ", ".join(f"json_extract(value, '$[{i}]')" for i in range(len(LogEntry._fields)))


async def insert_entries(writer: Transaction, entries: Sequence[LogEntry]) -> None:
    """One statement, so that it is all or nothing even outside a transaction."""
    await writer.execute_fetchall(
        f"INSERT INTO events SELECT {_COLUMNS} FROM json_each(?)", (json.dumps(entries),)
    )


class Log:
    """Moves that arrive while the disk is busy share its next commit."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._gathered: list[LogEntry] = []
        self._next_commit: asyncio.Task[None] | None = None

    async def append(self, entries: Sequence[LogEntry]) -> None:
        self._gathered += entries
        self._next_commit = self._next_commit or asyncio.create_task(self._commit())
        await asyncio.shield(self._next_commit)

    async def _commit(self) -> None:
        async with self._database.writer() as writer:
            entries, self._gathered, self._next_commit = self._gathered, [], None
            await insert_entries(writer, entries)

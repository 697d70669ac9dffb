"""The database file: opening, migrations and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from fnmatch import fnmatch
from importlib import resources
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.errors import HostError, StorageError

type Parameters = Sequence[Any] | Mapping[str, Any]

type Transaction = aiosqlite.Connection
"""Above the store it is only passed along, so that several writes are all or nothing."""

type Upgrade = Callable[[Transaction, int], Awaitable[None]]
"""What SQL cannot do for a migration. It is told the format that the file had."""

OLDEST_SQLITE = (3, 35, 0)
"""For `RETURNING` and `DROP COLUMN`."""

BUSY_SECONDS = 1.0
"""How long a write waits for another program's lock. A player is waiting too."""
CHECKPOINT_WAIT_MS = 50


class Database:
    """One connection writes. Two read, so that no move waits behind a slow report."""

    def __init__(self, path: Path, upgrade: Upgrade) -> None:
        self._path = path
        self._upgrade = upgrade
        self._writing = asyncio.Lock()
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> Database:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise HostError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs"
                f" {'.'.join(map(str, OLDEST_SQLITE))} or later. Use a newer Python, or Docker."
            )
        try:
            async with AsyncExitStack() as opening:
                await self._open(opening)
                self._opened = opening.pop_all()
        except filelock.Timeout:
            raise HostError(f"Another bot is already using {self._path}. Stop it first.") from None
        except (OSError, sqlite3.Error) as error:
            raise HostError(
                f"Cannot write the database {self._path}: {error}. Check HEARTS_DATABASE."
            ) from None
        return self

    async def __aexit__(self, *exception: object) -> None:
        async with self._writing:
            await self._opened.aclose()

    @asynccontextmanager
    async def writer(self) -> AsyncIterator[aiosqlite.Connection]:
        """The connection, all to oneself. Each statement commits as it ends."""
        async with self._writing:
            with _as_storage_error():
                yield self._writer

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self.writer() as writer:
            try:
                await writer.execute("BEGIN IMMEDIATE")
                yield writer
                await writer.commit()
            except BaseException:
                await writer.rollback()
                raise

    async def write(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        async with self.writer() as writer:
            return list(await writer.execute_fetchall(sql, parameters))

    async def read(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """For look-ups by key."""
        with _as_storage_error():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def report(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """For queries that grow with the data."""
        with _as_storage_error():
            return list(await self._reporter.execute_fetchall(sql, parameters))

    async def empty_the_write_ahead_log(self) -> bool:
        """Returns whether it could. It holds up every write, so it barely waits for a reader."""
        async with self.writer() as writer:
            await writer.execute(f"PRAGMA busy_timeout = {CHECKPOINT_WAIT_MS}")
            try:
                ((busy, *_),) = await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await writer.execute(f"PRAGMA busy_timeout = {int(1000 * BUSY_SECONDS)}")
        return not busy

    async def _open(self, opening: AsyncExitStack) -> None:
        path = self._path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        opening.enter_context(filelock.FileLock(f"{path}.lock", blocking=False))
        path.open("ab").close()  # SQLite's own error would not say what is wrong

        async def connect() -> aiosqlite.Connection:
            connection = await opening.enter_async_context(
                aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
            )
            connection.row_factory = sqlite3.Row
            return connection

        self._writer = await connect()
        await self._migrate()
        self._reader, self._reporter = await connect(), await connect()

    async def _migrate(self) -> None:
        """In one transaction, so that a kill leaves the old format as it was."""
        scripts = migrations()
        ((version,),) = await self._writer.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise HostError(
                f"{self._path} was written by a newer version of the bot (format {version}; this"
                f" one reads up to {len(scripts)}). Upgrade the bot. The file is untouched."
            )
        await self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
        )
        # Runs with nothing to migrate too, since writing the version proves the file writable.
        await self._writer.executescript(
            f"BEGIN IMMEDIATE; {''.join(scripts[version:])} PRAGMA user_version = {len(scripts)};"
        )
        if 0 < version < len(scripts):
            await self._upgrade(self._writer, version)
        await self._writer.commit()
        # Only now, because a migration may replace a table to which others refer.
        await self._writer.execute("PRAGMA foreign_keys = ON")


def migrations() -> list[str]:
    files = resources.files("bot.store").joinpath("migrations").iterdir()
    scripts = (file for file in files if fnmatch(file.name, "[0-9]*.sql"))
    return [script.read_text("utf-8") for script in sorted(scripts, key=str)]


def check_exists(path: Path) -> None:
    if not path.is_file():
        raise HostError(f"There is no database at {path}. Check HEARTS_DATABASE.")


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error

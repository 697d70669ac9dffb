"""The database file: opening, migrations, transactions and backups."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.errors import HostError

Parameters = Sequence[Any] | Mapping[str, Any]

BUSY_SECONDS = 1.0
"""How long a write waits for another program's lock. A player is waiting too."""


class StorageError(Exception):
    """A read or write failed, and changed nothing."""


class Database:
    """One connection writes. Two read, so that no move waits behind a slow report."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writing = asyncio.Lock()
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> "Database":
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
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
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
        scripts = sorted(resources.files("bot.store").joinpath("migrations").iterdir(), key=str)
        ((version,),) = await self._writer.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise HostError(
                f"{self._path} was written by a newer version of the bot (format {version}; this"
                f" one reads up to {len(scripts)}). Upgrade the bot. The file is untouched."
            )
        await self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        # Runs with nothing to migrate too, since writing the version proves the file writable.
        pending = "".join(script.read_text("utf-8") for script in scripts[version:])
        await self._writer.executescript(
            f"BEGIN IMMEDIATE; {pending} PRAGMA user_version = {len(scripts)}; COMMIT;"
        )


def back_up(source: Path, copy: Path) -> None:
    """Write a consistent copy, while a bot is using the source or not."""
    if not source.is_file():
        raise HostError(f"There is no database at {source}. Check HEARTS_DATABASE.")
    if copy.exists():
        raise HostError(f"{copy} already exists. Name a new file.")
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(copy.resolve()),))
    except sqlite3.Error as error:
        copy.unlink(missing_ok=True)
        raise HostError(f"Cannot copy {source} to {copy}: {error}.") from None


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error

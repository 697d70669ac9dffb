"""Forgetting someone: first their rows, then every stale copy that SQLite keeps of them."""

import hmac
import json
from dataclasses import dataclass

from bot.store.database import Database

_PERSONAL_TABLES = ("identities", "names", "messages", "forgotten_tries", "exclusions")


def keyed_hash(secret: str, user_id: int) -> bytes:
    """Tells whether this is the same person again, without saying who."""
    return hmac.digest(secret.encode(), str(user_id).encode(), "sha256")


@dataclass
class Erasure:
    _database: Database
    # Both begin true, since the last run may have been killed before it was done.
    _pages_are_stale: bool = True
    _log_is_stale: bool = True

    async def forget(self, user_id: int, now: float) -> None:
        async with self._database.transaction() as transaction:
            open_contests_tried = await transaction.execute_fetchall(
                """SELECT name, secret FROM contests JOIN deal_series USING (name)
                WHERE closes_at > ? AND EXISTS (
                    SELECT * FROM tables JOIN identities ON player_id = opener_id
                    WHERE deals = name AND user_id = ?)""",
                (now, user_id),
            )
            await transaction.executemany(
                "INSERT OR IGNORE INTO forgotten_tries VALUES (?, ?)",
                [(name, keyed_hash(secret, user_id)) for name, secret in open_contests_tried],
            )
            await transaction.execute(
                """UPDATE exclusions SET player_id = NULL
                WHERE player_id = (SELECT player_id FROM identities WHERE user_id = ?)""",
                (user_id,),
            )
            for table in ("messages", "names", "identities"):
                await transaction.execute(
                    f"""DELETE FROM {table}
                    WHERE player_id = (SELECT player_id FROM identities WHERE user_id = ?)""",
                    (user_id,),
                )
        self._pages_are_stale = True

    async def scrub(self, now: float) -> bool:
        """Finish what erasures have left. Returns whether that is all, which it is not while a
        backup is reading, or while a keyed hash is still needed."""
        closed = await self._database.read(
            """SELECT DISTINCT contest FROM forgotten_tries JOIN contests ON name = contest
            WHERE closes_at <= ?""",
            (now,),
        )
        if closed:
            await self._database.write(
                "DELETE FROM forgotten_tries WHERE contest IN (SELECT value FROM json_each(?))",
                (json.dumps([name for (name,) in closed]),),
            )
        if closed or self._pages_are_stale:
            await self._write_personal_tables_afresh()
        if self._log_is_stale:
            self._log_is_stale = not await self._database.empty_the_write_ahead_log()
        hashes = await self._database.read("SELECT * FROM forgotten_tries LIMIT 1")
        return not (hashes or self._pages_are_stale or self._log_is_stale)

    async def _write_personal_tables_afresh(self) -> None:
        """`secure_delete` misses the copies of a row that moving it between pages left behind.

        Emptying a table at one stroke zeroes all of its pages, but only with foreign keys off.
        """
        rewrites = "".join(
            f"""CREATE TEMP TABLE kept AS SELECT * FROM {table}; DELETE FROM {table};
            INSERT INTO {table} SELECT * FROM kept; DROP TABLE kept;"""
            for table in _PERSONAL_TABLES
        )
        async with self._database.writer() as writer:
            try:
                await writer.executescript(
                    f"PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE; {rewrites} COMMIT;"
                )
            finally:
                await writer.rollback()
                await writer.execute("PRAGMA foreign_keys = ON")
            self._pages_are_stale, self._log_is_stale = False, True

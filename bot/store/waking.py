"""The play clock, and when each table next needs the bot."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Database


class Rest(NamedTuple):
    """A table that is put away. Any new event undoes this."""

    wake_at: float
    turns: str
    table_id: int


@dataclass(frozen=True)
class Waking:
    _database: Database

    async def play_time(self) -> float:
        ((seconds,),) = await self._database.read("SELECT seconds FROM play_clock")
        return float(seconds)

    async def save_play_time(self, seconds: float) -> None:
        await self._database.write("UPDATE play_clock SET seconds = ?", (seconds,))

    async def interrupted(self) -> list[int]:
        """The tables that were at work when the bot last stopped, latest activity first."""
        rows = await self._database.read(
            """SELECT id FROM tables WHERE wake_at = 0 ORDER BY coalesce(
                (SELECT at FROM events WHERE table_id = id ORDER BY number DESC), opened_at) DESC"""
        )
        return [table_id for (table_id,) in rows]

    async def wake_those_due(self, by: float) -> list[int]:
        rows = await self._database.write(
            "UPDATE tables SET wake_at = 0 WHERE wake_at > 0 AND wake_at <= ? RETURNING id", (by,)
        )
        return [table_id for (table_id,) in rows]

    async def next_due(self) -> float:
        """With no table put away, a year on."""
        ((seconds,),) = await self._database.read(
            """SELECT coalesce((SELECT min(wake_at) FROM tables WHERE wake_at > 0),
                seconds + 365 * 86400) FROM play_clock"""
        )
        return float(seconds)

    async def put_away(self, rests: Iterable[Rest]) -> None:
        async with self._database.transaction() as transaction:
            await transaction.executemany(
                "UPDATE tables SET wake_at = ?, turns = ? WHERE id = ?", list(rests)
            )

    async def finish_with(self, table_id: int) -> None:
        """It has ended, and everyone has been told."""
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "UPDATE tables SET wake_at = NULL, turns = NULL WHERE id = ?", (table_id,)
            )
            await transaction.execute("DELETE FROM messages WHERE table_id = ?", (table_id,))

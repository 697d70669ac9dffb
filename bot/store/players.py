"""Who is who."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Database


class User(NamedTuple):
    """Someone on Discord, who may never have played."""

    discord_id: int
    name: str


class Player(NamedTuple):
    """Someone who has sat at a table. Once forgotten, only `id` is left."""

    id: int
    discord_id: int | None
    name: str | None


@dataclass(frozen=True)
class Players:
    database: Database

    async def remember(self, user: User) -> Player:
        (row,) = await self.database.write(
            """INSERT INTO players (discord_id, name) VALUES (?, ?)
            ON CONFLICT (discord_id) DO UPDATE SET name = excluded.name RETURNING *""",
            user,
        )
        return Player(*row)

    async def forget(self, discord_id: int) -> None:
        async with self.database.transaction() as writer:
            await writer.execute(
                """DELETE FROM messages WHERE (table_id, slot) IN (
                    SELECT table_id, 'hand' || seat FROM seats
                    JOIN players ON players.id = player_id WHERE discord_id = ?)""",
                (discord_id,),
            )
            await writer.execute(
                "UPDATE players SET discord_id = NULL, name = NULL WHERE discord_id = ?",
                (discord_id,),
            )
        # Earlier versions of the row would otherwise linger in the write-ahead log.
        await self.database.write("PRAGMA wal_checkpoint(TRUNCATE)")

"""What the bot has put on Discord, so that it can find it again after a restart."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Database


class Address(NamedTuple):
    channel_id: int | None = None
    message_id: int | None = None
    generation: int = 0
    """How many messages have stood in this slot."""


@dataclass(frozen=True)
class Messages:
    database: Database

    async def address(self, table_id: int, slot: str) -> Address:
        rows = await self.database.read(
            """SELECT channel_id, message_id, generation FROM messages
            WHERE table_id = ? AND slot = ?""",
            (table_id, slot),
        )
        return Address(*rows[0]) if rows else Address()

    async def save(self, table_id: int, slot: str, address: Address) -> None:
        await self.database.write(
            "REPLACE INTO messages VALUES (?, ?, ?, ?, ?)", (table_id, slot, *address)
        )

    async def mark_announced(self, table_id: int) -> None:
        async with self.database.transaction() as writer:
            await writer.execute("UPDATE tables SET announced = 1 WHERE id = ?", (table_id,))
            await writer.execute("DELETE FROM messages WHERE table_id = ?", (table_id,))

    async def commands_digest(self, application_id: int) -> str | None:
        rows = await self.database.read(
            "SELECT digest FROM registrations WHERE application_id = ?", (application_id,)
        )
        return rows[0]["digest"] if rows else None

    async def save_commands_digest(self, application_id: int, digest: str) -> None:
        await self.database.write(
            "REPLACE INTO registrations VALUES (?, ?)", (application_id, digest)
        )

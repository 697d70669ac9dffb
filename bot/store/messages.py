"""What the bot has put on Discord, so that it can find it again after a restart."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Database


class Address(NamedTuple):
    channel_id: int | None = None
    message_id: int | None = None
    generation: int = 0
    """How many messages have stood in this slot."""
    edition: str | None = None
    """Which notification the message is, if it is one."""
    undeleted: tuple[int, ...] = ()
    """Other messages of this slot, until they have been deleted."""
    doubted: int | None = None
    """The generation of a post that may have got through, for a restart to look for."""


class Slot(NamedTuple):
    """A place for one of the messages of a table, or of a tournament."""

    table_id: int
    name: str
    player_id: int | None = None
    """Whose it is. Forgetting them erases its address."""


@dataclass(frozen=True)
class Messages:
    _database: Database
    _kept_in: str = "messages"

    async def addresses(self, table_id: int) -> dict[str, Address]:
        rows = await self._database.read(
            f"""SELECT slot, channel_id, message_id, generation, edition, undeleted, doubted
            FROM {self._kept_in} WHERE table_id = ?""",
            (table_id,),
        )
        return {
            slot: Address(*where)._replace(undeleted=tuple(json.loads(undeleted)), doubted=doubted)
            for slot, *where, undeleted, doubted in rows
        }

    async def save(self, slot: Slot, address: Address) -> None:
        """Unless its player has been forgotten while the message was on its way."""
        await self._database.write(
            f"""REPLACE INTO {self._kept_in} (table_id, slot, player_id, channel_id, message_id,
                generation, edition, undeleted, doubted)
            SELECT :table_id, :name, :player_id, :channel_id, :message_id, :generation, :edition,
                :undeleted, :doubted
            WHERE :player_id IS NULL OR :player_id IN (SELECT player_id FROM identities)""",
            slot._asdict() | address._asdict() | {"undeleted": json.dumps(address.undeleted)},
        )

    async def commands_digest(self, application_id: int) -> str | None:
        rows = await self._database.read(
            "SELECT digest FROM registrations WHERE application_id = ?", (application_id,)
        )
        return rows[0]["digest"] if rows else None

    async def save_commands_digest(self, application_id: int, digest: str) -> None:
        await self._database.write(
            "REPLACE INTO registrations VALUES (?, ?)", (application_id, digest)
        )

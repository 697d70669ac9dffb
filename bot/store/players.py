"""Who is who, what each is called in each place, and how they like to play."""

import sqlite3
from dataclasses import dataclass

from bot.domain.people import Person, Player, Preferences, Speed
from bot.store.database import Database, Transaction

IN_PRIVATE = 0
"""Stands for the server of a name that was seen in none."""

IS_NEW = """NOT EXISTS (
    SELECT * FROM seats AS earlier CROSS JOIN tables AS played ON played.id = earlier.table_id
    WHERE earlier.player_id = identities.player_id AND earlier.table_id != :table_id
        AND earlier.seat IS NOT NULL AND played.rounds_played) AS is_new"""

_SET_LOCALE = "UPDATE identities SET locale = ?1 WHERE user_id = ?2 AND ?1 IS NOT NULL"


def read_player(row: sqlite3.Row) -> Player:
    return Player(
        row["player_id"],
        row["user_id"],
        row["name"],
        _read_preferences(row),
        bool(row["is_new"]),
        row["locale"],
    )


@dataclass(frozen=True)
class Players:
    _database: Database

    async def remember(self, person: Person) -> Player:
        async with self._database.transaction() as transaction:
            player_id = await _identify(transaction, person.user_id)
            await transaction.execute(
                "REPLACE INTO names VALUES (?, ?, ?)",
                (player_id, person.guild_id or IN_PRIVATE, person.name),
            )
            await transaction.execute(_SET_LOCALE, (person.locale, person.user_id))
            (row,) = await transaction.execute_fetchall(
                f"SELECT *, :name AS name, {IS_NEW} FROM identities WHERE player_id = :player_id",
                {"name": person.name, "player_id": player_id, "table_id": 0},
            )
        return read_player(row)

    async def rename(self, person: Person) -> bool:
        """Keep up with someone who is known in that place. Returns whether the name was new."""
        outdated = await self._database.read(
            """SELECT player_id, guild_id FROM identities JOIN names USING (player_id)
            WHERE user_id = ? AND guild_id = ? AND name IS NOT ?""",
            (person.user_id, person.guild_id or IN_PRIVATE, person.name),
        )
        for key in outdated:
            await self._database.write(
                "UPDATE names SET name = ? WHERE player_id = ? AND guild_id = ?",
                (person.name, *key),
            )
        return bool(outdated)

    async def follow_locale(self, user_id: int, locale: str) -> bool:
        """Keep up with someone who is known. Returns whether the locale was new."""
        outdated = await self._database.read(
            "SELECT * FROM identities WHERE user_id = ? AND locale IS NOT ?", (user_id, locale)
        )
        if outdated:
            await self._database.write(_SET_LOCALE, (locale, user_id))
        return bool(outdated)

    async def preferences(self, user_id: int) -> Preferences:
        rows = await self._database.read("SELECT * FROM identities WHERE user_id = ?", (user_id,))
        return _read_preferences(rows[0]) if rows else Preferences()

    async def save_preferences(self, user_id: int, preferences: Preferences) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                """UPDATE identities SET speed = ?, only_card = ?, chosen_language = ?
                WHERE player_id = ?""",
                (*preferences, await _identify(transaction, user_id)),
            )


async def _identify(transaction: Transaction, user_id: int) -> int:
    known = "SELECT player_id FROM identities WHERE user_id = ?"
    for (player_id,) in await transaction.execute_fetchall(known, (user_id,)):
        return int(player_id)
    new = "INSERT INTO players DEFAULT VALUES RETURNING id"
    ((player_id,),) = await transaction.execute_fetchall(new)
    await transaction.execute(
        "INSERT INTO identities (player_id, user_id) VALUES (?, ?)", (player_id, user_id)
    )
    return int(player_id)


def _read_preferences(row: sqlite3.Row) -> Preferences:
    only_card = None if row["only_card"] is None else bool(row["only_card"])
    return Preferences(Speed(row["speed"] or Speed.NORMAL), only_card, row["chosen_language"])

"""Contests: their secret deals, who has tried them, and the scores."""

import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from bot.domain.contests import Contest
from bot.records import read_rules, write_rules
from bot.store.database import Database, Transaction
from bot.store.erasure import keyed_hash


@dataclass(frozen=True)
class Contests:
    _database: Database

    async def create(self, contest: Contest) -> None:
        """Does nothing if one of that name exists."""
        async with self._database.transaction() as transaction:
            await insert_contest(transaction, contest)

    async def named(self, name: str) -> Contest | None:
        rows = await self._database.read("SELECT * FROM contests WHERE name = ?", (name,))
        return read_contest(rows[0]) if rows else None

    async def secret(self, name: str) -> str:
        select = "SELECT secret FROM deal_series WHERE name = ?"
        ((secret,),) = await self._database.read(select, (name,))
        return str(secret)

    async def save_expert_margin(self, name: str, margin: float) -> None:
        await self._database.write(
            "UPDATE contests SET expert_margin = ? WHERE name = ?", (margin, name)
        )

    async def enter(self, name: str, player_id: int, guild_id: int) -> None:
        await self._database.write(
            "INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", (guild_id, name, player_id)
        )

    async def table_tried(self, name: str, user_id: int) -> int | None:
        rows = await self._database.read(
            """SELECT id FROM identities JOIN tables ON opener_id = player_id
            WHERE deals = ? AND user_id = ?""",
            (name, user_id),
        )
        return rows[0][0] if rows else None

    async def tried_before_being_forgotten(self, name: str, user_id: int) -> bool:
        digest = keyed_hash(await self.secret(name), user_id)
        select = "SELECT * FROM forgotten_tries WHERE contest = ? AND digest = ?"
        return bool(await self._database.read(select, (name, digest)))

    async def finished_by(self, user_id: int) -> list[str]:
        rows = await self._database.read(
            "SELECT contest FROM identities JOIN scores USING (player_id) WHERE user_id = ?",
            (user_id,),
        )
        return [name for (name,) in rows]

    async def other_lines(self, name: str, round_number: int, player_id: int) -> list[str]:
        rows = await self._database.report(
            "SELECT line FROM round_scores WHERE contest = ? AND round = ? AND player_id != ?",
            (name, round_number, player_id),
        )
        return [line for (line,) in rows]


def read_contest(row: sqlite3.Row) -> Contest:
    return Contest(row["name"], read_rules(row["rules"]), row["closes_at"], row["expert_margin"])


async def insert_contest(transaction: Transaction, contest: Contest) -> None:
    """With deals that nobody can foresee."""
    await transaction.execute(
        "INSERT OR IGNORE INTO deal_series VALUES (?, ?)", (contest.name, secrets.token_hex())
    )
    await transaction.execute(
        "INSERT OR IGNORE INTO contests (name, rules, closes_at) VALUES (?, ?, ?)",
        (contest.name, write_rules(contest.rules), contest.closes_at),
    )


async def save_score(
    transaction: Transaction,
    name: str,
    player_id: int,
    margin: float,
    margins_and_lines: Sequence[tuple[float, str]],
) -> None:
    await transaction.execute("INSERT INTO scores VALUES (?, ?, ?)", (name, player_id, margin))
    await transaction.executemany(
        "INSERT INTO round_scores VALUES (NULL, ?, ?, ?, ?, ?)",
        [(name, number, player_id, *each) for number, each in enumerate(margins_and_lines, 1)],
    )

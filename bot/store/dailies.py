"""Each day's secret, who has tried it, and where they asked to be listed."""

import secrets
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from bot.store.database import Database


class Daily(NamedTuple):
    secret: str
    expert_margin: float | None


@dataclass(frozen=True)
class Dailies:
    database: Database

    async def of(self, day: date) -> Daily:
        """The day's row, made with a new secret the first time that anyone asks."""
        select = "SELECT secret, expert_margin FROM dailies WHERE day = ?", (day.isoformat(),)
        if not (rows := await self.database.read(*select)):
            await self.database.write(
                "INSERT OR IGNORE INTO dailies VALUES (?, ?, NULL)",
                (day.isoformat(), secrets.token_hex()),
            )
            rows = await self.database.read(*select)
        return Daily(*rows[0])

    async def save_expert_margin(self, day: date, margin: float) -> None:
        await self.database.write(
            "UPDATE dailies SET expert_margin = ? WHERE day = ?", (margin, day.isoformat())
        )

    async def enter(self, day: date, player_id: int, guild_id: int) -> None:
        await self.database.write(
            "INSERT OR IGNORE INTO daily_entries VALUES (?, ?, ?)",
            (guild_id, day.isoformat(), player_id),
        )

    async def table_tried(self, day: date, player_id: int) -> int | None:
        rows = await self.database.read(
            "SELECT table_id FROM daily_tries WHERE player_id = ? AND day = ?",
            (player_id, day.isoformat()),
        )
        return rows[0][0] if rows else None

    async def streak(self, day: date, discord_id: int) -> int:
        """Days in a row with a finished daily. It stands until `day` is over."""
        rows = await self.database.read(
            """SELECT day FROM players JOIN daily_tries ON player_id = id
            WHERE discord_id = ? AND margin IS NOT NULL""",
            (discord_id,),
        )
        finished = {date.fromisoformat(row[0]) for row in rows}
        latest = day if day in finished else day - timedelta(1)
        length = 0
        while latest - timedelta(length) in finished:
            length += 1
        return length

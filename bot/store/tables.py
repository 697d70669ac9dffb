"""Tables, who sits at them, and their event logs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.engine.laws import Seat
from bot.engine.rules import Rules
from bot.levels import Level
from bot.records import read_rules, write_rules
from bot.store.database import Database
from bot.store.log import LogEntry, insert_entries
from bot.store.players import Player
from bot.store.results import Outcome, RatingChange, insert_results

_HOLDS = "holds_channel AND ended_at IS NULL"


class Kind(StrEnum):
    GAME = "game"
    PRACTICE = "practice"
    DAILY = "daily"


@dataclass(frozen=True, slots=True)
class Setup:
    """What is fixed when a table opens."""

    rules: Rules
    level: Level
    kind: Kind = Kind.GAME
    guild_id: int | None = None
    channel_id: int | None = None
    turn_seconds: float = 90
    ranked: bool = False
    day: date | None = None


class SavedTable(NamedTuple):
    id: int
    setup: Setup
    opener_id: int
    holds_channel: bool
    announced: bool
    seats: dict[Player, Seat | None]
    log: list[LogEntry]
    rating_changes: dict[Seat, RatingChange]


@dataclass(frozen=True)
class Tables:
    database: Database

    async def create(self, setup: Setup, opener: Player, now: float) -> int:
        """Open a table, which takes the channel from whichever table held it."""
        day = setup.day.isoformat() if setup.day else None
        async with self.database.transaction() as writer:
            await writer.execute(
                f"UPDATE tables SET holds_channel = 0 WHERE {_HOLDS} AND channel_id = ?",
                (setup.channel_id,),
            )
            ((table_id,),) = await writer.execute_fetchall(
                """INSERT INTO tables (kind, guild_id, channel_id, opener_id, rules, level,
                    turn_seconds, ranked, day, opened_at, holds_channel)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                (
                    *(setup.kind, setup.guild_id, setup.channel_id, opener.id),
                    *(write_rules(setup.rules), setup.level, setup.turn_seconds, setup.ranked),
                    *(day, now, setup.channel_id is not None),
                ),
            )
            await writer.execute("INSERT INTO seats VALUES (?, ?, NULL)", (table_id, opener.id))
            if day:
                await writer.execute(
                    "INSERT INTO daily_tries VALUES (?, ?, ?, NULL)", (opener.id, day, table_id)
                )
        return int(table_id)

    async def save_seats(
        self, table_id: int, seats: Mapping[Player, Seat | None], log: Sequence[LogEntry] = ()
    ) -> None:
        async with self.database.transaction() as writer:
            await writer.execute("DELETE FROM seats WHERE table_id = ?", (table_id,))
            await writer.executemany(
                "INSERT INTO seats VALUES (?, ?, ?)",
                [(table_id, player.id, seat) for player, seat in seats.items()],
            )
            await insert_entries(writer, log)

    async def end(self, log: Sequence[LogEntry], outcome: Outcome) -> dict[Seat, RatingChange]:
        """A table's last events, its results and its ratings, all or nothing."""
        table_id, now = log[-1].table_id, log[-1].at
        places = json.dumps(outcome.places) if outcome.places else None
        async with self.database.transaction() as writer:
            await insert_entries(writer, log)
            await writer.execute(
                "UPDATE tables SET ended_at = ?, rounds_played = ?, places = ? WHERE id = ?",
                (now, outcome.rounds, places, table_id),
            )
            return await insert_results(writer, table_id, now, outcome)

    async def release_channel(self, table_id: int) -> None:
        await self.database.write("UPDATE tables SET holds_channel = 0 WHERE id = ?", (table_id,))

    async def load(self, table_id: int) -> SavedTable | None:
        rows = await self.database.read("SELECT * FROM tables WHERE id = ?", (table_id,))
        if not rows:
            return None
        (row,) = rows
        seats = await self.database.read(
            """SELECT id, discord_id, name, seat FROM seats JOIN players ON id = player_id
            WHERE table_id = ? ORDER BY seats.rowid""",
            (table_id,),
        )
        log = await self.database.read(
            "SELECT * FROM events WHERE table_id = ? ORDER BY number", (table_id,)
        )
        changes = await self.database.read(
            "SELECT seat, rating_before, rating_after FROM results WHERE table_id = ? AND ranked",
            (table_id,),
        )
        setup = Setup(
            rules=read_rules(row["rules"]),
            level=Level(row["level"]),
            kind=Kind(row["kind"]),
            guild_id=row["guild_id"],
            channel_id=row["channel_id"],
            turn_seconds=row["turn_seconds"],
            ranked=bool(row["ranked"]),
            day=date.fromisoformat(row["day"]) if row["day"] else None,
        )
        return SavedTable(
            id=table_id,
            setup=setup,
            opener_id=row["opener_id"],
            holds_channel=bool(row["holds_channel"]),
            announced=bool(row["announced"]),
            seats={Player(*player): seat for *player, seat in seats},
            log=[LogEntry(*entry) for entry in log],
            rating_changes={seat: RatingChange(before, after) for seat, before, after in changes},
        )

    async def unannounced(self) -> list[int]:
        """Open tables, and ended ones whose players may not know yet. Latest activity first."""
        return await self._ids(
            """SELECT id FROM tables WHERE NOT announced ORDER BY coalesce(
                (SELECT at FROM events WHERE table_id = id ORDER BY number DESC), opened_at) DESC"""
        )

    async def count_open(self) -> int:
        ((count,),) = await self.database.read(
            "SELECT count(*) FROM tables WHERE NOT announced AND ended_at IS NULL"
        )
        return int(count)

    async def holding(self, channel_id: int) -> int | None:
        ids = await self._ids(
            f"SELECT id FROM tables WHERE {_HOLDS} AND channel_id = ?", channel_id
        )
        return ids[0] if ids else None

    async def channels_held(self, guild_id: int) -> list[int]:
        return await self._ids(
            f"SELECT channel_id FROM tables WHERE {_HOLDS} AND guild_id = ?", guild_id
        )

    async def open_for(self, discord_id: int) -> list[int]:
        return await self._ids(
            """SELECT tables.id FROM players JOIN seats ON player_id = players.id
            JOIN tables ON tables.id = table_id WHERE discord_id = ? AND ended_at IS NULL""",
            discord_id,
        )

    async def played_by(self, discord_id: int, skip: int, most: int) -> list[int]:
        """Ended tables with a round to look back on, latest first."""
        return await self._ids(
            """SELECT tables.id FROM players JOIN seats ON player_id = players.id
            JOIN tables ON tables.id = table_id WHERE discord_id = ? AND rounds_played
            ORDER BY table_id DESC LIMIT ?, ?""",
            *(discord_id, skip, most),
        )

    async def _ids(self, sql: str, *parameters: int) -> list[int]:
        return [row[0] for row in await self.database.read(sql, parameters)]

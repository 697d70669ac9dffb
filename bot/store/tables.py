"""Tables, who sits at them, and their event logs."""

import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.domain.outcome import Outcome
from bot.domain.people import Player
from bot.domain.setup import Setup
from bot.engine.seats import Seat
from bot.store.database import Database, Parameters, Transaction
from bot.store.players import IN_PRIVATE, IS_NEW, read_player
from bot.store.setups import read_setup, setup_columns

_HOLDS = "holds_channel AND ended_at IS NULL"

type Read = Callable[[str, Parameters], Awaitable[Iterable[Any]]]


class SavedSeat(NamedTuple):
    player: Player
    seat: Seat | None = None
    """None in the lobby, and while asking for one."""
    team: int = 0
    came_late: bool = False


class SavedTable(NamedTuple):
    id: int
    setup: Setup
    opener_id: int
    opened_play_time: float
    holds_channel: bool
    secret: str | None
    """What its series of deals follows from."""
    turns: str | None
    seats: list[SavedSeat]
    log: Sequence[Sequence[Any]]
    """Each event's time of day, kind, data and play time."""


@dataclass(frozen=True)
class Tables:
    _database: Database

    async def create(self, setup: Setup, opener: Player, now: float, play_time: float) -> int:
        """Open a table. Unless it is slow, it takes the channel from whichever table held it."""
        holds_channel = setup.holds_channel
        columns = setup_columns(setup) | {
            "opener_id": opener.id,
            "opened_at": now,
            "opened_play_time": play_time,
            "holds_channel": holds_channel,
        }
        async with self._database.transaction() as transaction:
            await transaction.execute(
                f"UPDATE tables SET holds_channel = 0 WHERE {_HOLDS} AND channel_id = ? AND ?",
                (setup.place.channel_id, holds_channel),
            )
            ((table_id,),) = await transaction.execute_fetchall(
                f"""INSERT INTO tables ({", ".join(columns)})
                VALUES ({", ".join(f":{name}" for name in columns)}) RETURNING id""",
                columns,
            )
            await save_seat(transaction, table_id, SavedSeat(opener))
        return int(table_id)

    async def load(self, table_id: int) -> SavedTable | None:
        return await load(self._database.read, table_id)

    async def players(self, table_id: int) -> list[Player]:
        return [seat.player for seat in await _seats(self._database.read, table_id)]

    async def embargo(self, table_id: int) -> float:
        return (await self._ids("SELECT embargo FROM tables WHERE id = ?", table_id))[0]

    async def count_open(self) -> int:
        return (await self._ids("SELECT count(*) FROM tables WHERE ended_at IS NULL"))[0]

    async def holding(self, channel_id: int) -> list[int]:
        return await self._ids(
            f"SELECT id FROM tables WHERE {_HOLDS} AND channel_id = ?", channel_id
        )

    async def channels_held(self, guild_id: int) -> list[int]:
        return await self._ids(
            f"SELECT channel_id FROM tables WHERE {_HOLDS} AND guild_id = ?", guild_id
        )

    async def open_for(self, user_id: int) -> list[int]:
        return await self._ids(
            """SELECT id FROM identities JOIN seats USING (player_id)
            CROSS JOIN tables ON id = table_id WHERE user_id = ? AND ended_at IS NULL""",
            user_id,
        )

    async def open_following(self, table_id: int) -> list[int]:
        return await self._ids(
            "SELECT id FROM tables WHERE ended_at IS NULL AND deals IS NULL AND follows = ?",
            table_id,
        )

    async def open_on(self, deals: str) -> list[int]:
        return await self._ids("SELECT id FROM tables WHERE ended_at IS NULL AND deals = ?", deals)

    async def _ids(self, sql: str, *parameters: int | str) -> list[int]:
        return [row[0] for row in await self._database.read(sql, parameters)]


async def load(read: Read, table_id: int) -> SavedTable | None:
    select = "SELECT * FROM tables LEFT JOIN deal_series ON name = deals WHERE id = ?"
    for row in await read(select, (table_id,)):
        log = await read(
            """SELECT at, kind, data, coalesce(play_time, at) FROM events
            WHERE table_id = ? ORDER BY number""",
            (table_id,),
        )
        return SavedTable(
            id=table_id,
            setup=read_setup(row),
            opener_id=row["opener_id"],
            opened_play_time=row["opened_play_time"],
            holds_channel=bool(row["holds_channel"]),
            secret=row["secret"],
            turns=row["turns"],
            seats=await _seats(read, table_id),
            log=list(log),
        )
    return None


async def save_setup(
    transaction: Transaction, table_id: int, setup: Setup, *, holds_channel: bool
) -> None:
    columns = setup_columns(setup) | {"holds_channel": holds_channel, "wake_at": 0}
    await transaction.execute(
        f"UPDATE tables SET {', '.join(f'{name} = :{name}' for name in columns)} WHERE id = :id",
        columns | {"id": table_id},
    )


async def save_seats(transaction: Transaction, table_id: int, seats: Iterable[SavedSeat]) -> None:
    await transaction.execute("DELETE FROM seats WHERE table_id = ?", (table_id,))
    for seat in seats:
        await save_seat(transaction, table_id, seat)


async def save_seat(transaction: Transaction, table_id: int, seat: SavedSeat) -> None:
    await transaction.execute(
        "REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", (table_id, seat.player.id, *seat[1:])
    )


async def save_outcome(transaction: Transaction, outcome: Outcome) -> None:
    await transaction.execute(
        """UPDATE tables SET ended_at = ?, ending = ?, rounds_played = ?, had_guest = ?,
            totals = ?, places = ?, seated = ? WHERE id = ?""",
        (
            *(outcome.at, outcome.ending, outcome.rounds, outcome.had_guest),
            *map(json.dumps, (outcome.totals, outcome.places, outcome.seated)),
            outcome.table_id,
        ),
    )


async def _seats(read: Read, table_id: int) -> list[SavedSeat]:
    rows = await read(
        f"""SELECT *, {IS_NEW}
        FROM seats JOIN tables ON id = table_id LEFT JOIN identities USING (player_id)
        LEFT JOIN names ON names.player_id = seats.player_id
            AND names.guild_id = coalesce(tables.guild_id, {IN_PRIVATE})
        WHERE table_id = :table_id ORDER BY seats.rowid""",
        {"table_id": table_id},
    )
    return [
        SavedSeat(read_player(row), row["seat"], row["team"], bool(row["came_late"]))
        for row in rows
    ]

"""Reading ranked games and writing ratings, inside the caller's transaction. No arithmetic."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from bot.domain.standings import Ladder, RankedGame, Rated, Rating, RatingChange
from bot.engine.rules import Mode
from bot.store.database import Transaction

_RANKED_GAMES = """SELECT table_id, ai_mu, places, seated, had_guest, player_id, seat, forfeited
    FROM results JOIN tables ON tables.id = table_id WHERE ranked AND {} ORDER BY results.id"""


class Career(NamedTuple):
    rating: Rating = Rating()
    games: int = 0


async def ladders(transaction: Transaction) -> list[Ladder]:
    select = "SELECT DISTINCT guild_id, mode FROM results WHERE ranked"
    return [Ladder(guild, Mode(mode)) for guild, mode in await transaction.execute_fetchall(select)]


async def games_on(transaction: Transaction, ladder: Ladder) -> list[RankedGame]:
    select = _RANKED_GAMES.format("results.guild_id = ? AND mode = ?")
    return _games(await transaction.execute_fetchall(select, ladder))


async def game_at(transaction: Transaction, table_id: int) -> list[RankedGame]:
    select = _RANKED_GAMES.format("table_id = ?")
    return _games(await transaction.execute_fetchall(select, (table_id,)))


async def careers(
    transaction: Transaction, ladder: Ladder, player_ids: Iterable[int | None]
) -> dict[int, Career]:
    rows = await transaction.execute_fetchall(
        """SELECT player_id, mu, sigma, games FROM ratings
        WHERE guild_id = ? AND mode = ? AND player_id IN (SELECT value FROM json_each(?))""",
        (*ladder, json.dumps(list(player_ids))),
    )
    return {player_id: Career(Rating(mu, sigma), games) for player_id, mu, sigma, games in rows}


async def clear(transaction: Transaction) -> None:
    await transaction.execute("DELETE FROM ratings")


async def save(
    transaction: Transaction,
    ladder: Ladder,
    by_player: Mapping[int, Career],
    by_table_and_player: Mapping[tuple[int, int], RatingChange],
) -> None:
    await transaction.executemany(
        "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)",
        [(*ladder, player_id, *rating, games) for player_id, (rating, games) in by_player.items()],
    )
    await transaction.executemany(
        """UPDATE results SET rating_before = ?, rating_after = ?
        WHERE table_id = ? AND player_id = ?""",
        [(*change, *key) for key, change in by_table_and_player.items()],
    )


def _games(rows: Iterable[Any]) -> list[RankedGame]:
    return [
        RankedGame(
            *(table_id, ai_mu, tuple(json.loads(places)), tuple(json.loads(seated))),
            had_guest=bool(had_guest),
            rated=tuple(Rated(row["player_id"], row["seat"], row["forfeited"]) for row in results),
        )
        for (table_id, ai_mu, places, seated, had_guest), results in groupby(rows, lambda r: r[:5])
    ]

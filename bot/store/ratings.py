"""Reading ranked games and writing ratings, inside the caller's transaction. No arithmetic."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from bot.domain.standings import Ladder, RankedGame, Rated, Rating, RatingChange
from bot.engine.rules import MAX_PLAYERS, Mode
from bot.store.database import Transaction

_ON_LADDER = "guild_id = ? AND season = ? AND mode = ?"
_RANKED_GAMES = """SELECT table_id, ai_mu, places, seated, had_guest, result_id, player_id, seat,
        forfeited
    FROM (SELECT id AS result_id, table_id, player_id, seat, forfeited FROM results
        WHERE ranked AND NOT voided AND {} ORDER BY id LIMIT ?)
    CROSS JOIN tables ON id = table_id ORDER BY result_id"""
_ALL = -1


class Career(NamedTuple):
    rating: Rating = Rating()
    games: int = 0


async def ladders(transaction: Transaction) -> list[Ladder]:
    rows = await transaction.execute_fetchall(
        "SELECT DISTINCT guild_id, season, mode FROM results WHERE ranked"
    )
    return [Ladder(guild_id, season, Mode(mode)) for guild_id, season, mode in rows]


async def next_games(transaction: Transaction, ladder: Ladder, after: int) -> list[RankedGame]:
    """A few of those whose results come after this one; none if there are no more."""
    most = 8 * MAX_PLAYERS
    select = _RANKED_GAMES.format(f"{_ON_LADDER} AND id > ?")
    games = _games(rows := list(await transaction.execute_fetchall(select, (*ladder, after, most))))
    if len(rows) < most:
        return games
    return [*games[:-1], *await game_at(transaction, games[-1].table_id)]  # it may be cut short


async def game_at(transaction: Transaction, table_id: int) -> list[RankedGame]:
    select = _RANKED_GAMES.format("table_id = ?")
    return _games(await transaction.execute_fetchall(select, (table_id, _ALL)))


async def careers(
    transaction: Transaction, ladder: Ladder, player_ids: Iterable[int | None]
) -> dict[int, Career]:
    rows = await transaction.execute_fetchall(
        f"""SELECT player_id, mu, sigma, games FROM ratings
        WHERE {_ON_LADDER} AND player_id IN (SELECT value FROM json_each(?))""",
        (*ladder, json.dumps(list(player_ids))),
    )
    return {player_id: Career(Rating(mu, sigma), games) for player_id, mu, sigma, games in rows}


async def clear(transaction: Transaction, ladder: Ladder) -> None:
    await transaction.execute(f"DELETE FROM ratings WHERE {_ON_LADDER}", ladder)


async def save_careers(
    transaction: Transaction, ladder: Ladder, by_player: Mapping[int, Career]
) -> None:
    await transaction.executemany(
        "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*ladder, player_id, *rating, games) for player_id, (rating, games) in by_player.items()],
    )


async def save_changes(
    transaction: Transaction, by_table_and_player: Mapping[tuple[int, int], RatingChange]
) -> None:
    await transaction.executemany(
        """UPDATE results SET rating_before = ?1, rating_after = ?2
        WHERE table_id = ?3 AND player_id = ?4 AND (rating_before, rating_after) IS NOT (?1, ?2)""",
        [(*change, *key) for key, change in by_table_and_player.items()],
    )


def _games(rows: Iterable[Any]) -> list[RankedGame]:
    games = []
    for (table_id, ai_mu, places, seated, had_guest), group in groupby(rows, lambda row: row[:5]):
        results = list(group)
        games.append(
            RankedGame(
                *(table_id, ai_mu, tuple(json.loads(places)), tuple(json.loads(seated))),
                had_guest=bool(had_guest),
                rated=tuple(Rated(r["player_id"], r["seat"], r["forfeited"]) for r in results),
                last_result_id=results[-1]["result_id"],
            )
        )
    return games

"""Each human's result in each game that counted, and what can be asked of those."""

import json
from dataclasses import dataclass

from bot.domain.outcome import Ending, Outcome, PastGame
from bot.domain.setup import Stakes
from bot.domain.standings import RatingChange, Record
from bot.engine.rules import Mode
from bot.store.database import Database, Transaction
from bot.store.moderation import SEASON_NOW
from bot.store.setups import read_setup

_OF_ONE_PERSON = "identities CROSS JOIN results INDEXED BY results_by_player USING (player_id)"


async def insert_results(
    transaction: Transaction, outcome: Outcome, season: int, ai_mu: float
) -> None:
    setup = outcome.setup
    game = setup.place.guild_id, setup.rules.mode, outcome.at, setup.stakes is Stakes.RANKED
    await transaction.execute(
        "UPDATE tables SET ai_mu = ?, seated = ? WHERE id = ?",
        (ai_mu, json.dumps(outcome.seated), outcome.table_id),
    )
    await transaction.executemany(
        """INSERT INTO results (table_id, season, guild_id, mode, finished_at, ranked,
            player_id, seat, place, forfeited, rounds, points, moons)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [(outcome.table_id, season, *game, *result) for result in outcome.results],
    )


@dataclass(frozen=True)
class Results:
    _database: Database

    async def rating_changes(self, table_id: int) -> dict[int, RatingChange]:
        """By player."""
        rows = await self._database.read(
            """SELECT player_id, rating_before, rating_after FROM results
            WHERE table_id = ? AND ranked""",
            (table_id,),
        )
        return {player_id: RatingChange(*change) for player_id, *change in rows}

    async def records(self, user_id: int, guild_id: int | None) -> list[Record]:
        """A player's record by mode: in a server's season, or with None all of it, DMs included."""
        rows = await self._database.report(
            f"""SELECT mode, count(*), sum(place = 1), avg(place), sum(rounds), sum(points),
                sum(moons) FROM {_OF_ONE_PERSON}
            WHERE user_id = :user AND NOT voided
                AND (:guild_id IS NULL OR guild_id = :guild_id AND season = {SEASON_NOW})
            GROUP BY mode""",
            {"user": user_id, "guild_id": guild_id},
        )
        return [Record(Mode(mode), *rest) for mode, *rest in rows]

    async def rating_history(self, user_id: int, guild_id: int, mode: Mode) -> list[int]:
        """The rating after each ranked game of the season."""
        rows = await self._database.report(
            f"""SELECT rating_after FROM {_OF_ONE_PERSON}
            WHERE user_id = :user AND guild_id = :guild_id AND mode = :mode AND ranked
                AND NOT voided AND season = {SEASON_NOW} ORDER BY id""",
            {"user": user_id, "guild_id": guild_id, "mode": mode},
        )
        return [rating for (rating,) in rows]

    async def given_away(self, user_id: int, most: int) -> list[tuple[int, Mode, float | None]]:
        """The latest games that they finished in each mode, oldest first, by their tables' ids."""
        games = []
        for mode in Mode:
            rows = await self._database.report(
                f"""SELECT table_id, given_away FROM {_OF_ONE_PERSON}
                WHERE user_id = ? AND mode = ? AND NOT forfeited ORDER BY id DESC LIMIT ?""",
                (user_id, mode, most),
            )
            games += [(table_id, mode, points) for table_id, points in reversed(rows)]
        return games

    async def save_given_away(self, table_id: int, user_id: int, points: float) -> None:
        await self._database.write(
            """UPDATE results SET given_away = ? WHERE table_id = ?
            AND player_id = (SELECT player_id FROM identities WHERE user_id = ?)""",
            (points, table_id, user_id),
        )

    async def last_mode(self, user_id: int, guild_id: int) -> Mode | None:
        rows = await self._database.report(
            f"""SELECT mode FROM {_OF_ONE_PERSON}
            WHERE user_id = ? AND guild_id = ? ORDER BY id DESC LIMIT 1""",
            (user_id, guild_id),
        )
        return Mode(rows[0][0]) if rows else None

    async def history(self, user_id: int, skip: int, most: int) -> list[PastGame]:
        """Ended games that counted for them or have a round to look back on, latest first."""
        rows = await self._database.read(
            """SELECT tables.*, seats.seat, place, voided
            FROM identities JOIN seats USING (player_id)
            CROSS JOIN tables ON tables.id = seats.table_id
            LEFT JOIN results USING (table_id, player_id)
            WHERE user_id = ? AND seats.seat IS NOT NULL AND totals IS NOT NULL
                AND (rounds_played OR place)
            ORDER BY seats.table_id DESC LIMIT ?, ?""",
            (user_id, skip, most),
        )
        games = []
        for row in rows:
            total, place = (json.loads(row[column])[row["seat"]] for column in ("totals", "places"))
            place = row["place"] or (place if row["ending"] == Ending.FINISHED else None)
            when, rounds = row["ended_at"], row["rounds_played"]
            setup, is_voided = read_setup(row), bool(row["voided"])
            games.append(PastGame(row["id"], setup, when, rounds, total, place, is_voided))
        return games

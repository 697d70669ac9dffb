"""How games came out, and the ratings that follow from that."""

import json
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import aiosqlite

from bot.engine.laws import BySeat, Seat
from bot.engine.rules import Mode
from bot.levels import Level
from bot.ratings import Rating, ai_rating, rate
from bot.store.database import Database

RatingKey = tuple[int, Mode, int]
"""Server, mode and player."""


class Result(NamedTuple):
    """One human's part in a game that counts for them."""

    player_id: int
    seat: Seat
    place: int
    rounds: int
    points: int
    moons: int


class Outcome(NamedTuple):
    guild_id: int | None
    mode: Mode
    level: Level
    ranked: bool
    rounds: int
    places: BySeat | None
    """None when the game counts for nobody."""
    results: tuple[Result, ...]
    daily_margin: float | None


class RatingChange(NamedTuple):
    before: int
    after: int


class Record(NamedTuple):
    """A player's results in one mode, added up."""

    mode: Mode
    games: int
    wins: int
    average_place: float
    rounds: int
    points: int
    moons: int


async def insert_results(
    writer: aiosqlite.Connection, table_id: int, now: float, outcome: Outcome
) -> dict[Seat, RatingChange]:
    changes = await _move_ratings(writer, outcome) if outcome.ranked else {}
    await writer.executemany(
        """INSERT INTO results (table_id, guild_id, mode, finished_at, ranked,
            player_id, seat, place, rounds, points, moons, rating_before, rating_after)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (
                *(table_id, outcome.guild_id, outcome.mode, now, outcome.ranked),
                *result,
                *changes.get(result.seat, (None, None)),
            )
            for result in outcome.results
        ],
    )
    await writer.execute(
        "UPDATE daily_tries SET margin = ? WHERE table_id = ?", (outcome.daily_margin, table_id)
    )
    return changes


async def _move_ratings(writer: aiosqlite.Connection, outcome: Outcome) -> dict[Seat, RatingChange]:
    if not outcome.places:
        return {}
    keys = {r.seat: (outcome.guild_id, outcome.mode, r.player_id) for r in outcome.results}
    before = {}
    for seat, key in keys.items():
        rows = await writer.execute_fetchall(
            "SELECT mu, sigma FROM ratings WHERE guild_id = ? AND mode = ? AND player_id = ?", key
        )
        before[seat] = next((Rating(*row) for row in rows), Rating())
    after = rate(before, ai_rating(outcome.mode, outcome.level), outcome.places)
    await writer.executemany(
        """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1)
        ON CONFLICT DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1""",
        [(*keys[seat], *rating) for seat, rating in after.items()],
    )
    return {seat: RatingChange(before[seat].shown, after[seat].shown) for seat in after}


@dataclass(frozen=True)
class Results:
    database: Database

    async def records(self, discord_id: int, guild_id: int | None) -> list[Record]:
        """A player's record by mode: in one server, or with None everywhere, DMs included."""
        rows = await self.database.report(
            """SELECT mode, count(*), sum(place = 1), avg(place), sum(rounds), sum(points),
                sum(moons)
            FROM players CROSS JOIN results INDEXED BY results_by_player ON player_id = players.id
            WHERE discord_id = :user AND (:guild IS NULL OR guild_id = :guild) GROUP BY mode""",
            {"user": discord_id, "guild": guild_id},
        )
        return [Record(Mode(mode), *rest) for mode, *rest in rows]

    async def rating_history(self, discord_id: int, guild_id: int, mode: Mode) -> list[int]:
        """The rating after each ranked game."""
        rows = await self.database.report(
            """SELECT rating_after
            FROM players CROSS JOIN results INDEXED BY results_by_player ON player_id = players.id
            WHERE discord_id = ? AND guild_id = ? AND mode = ? AND ranked ORDER BY results.id""",
            (discord_id, guild_id, mode),
        )
        return [row[0] for row in rows]

    async def last_mode(self, discord_id: int, guild_id: int) -> Mode | None:
        rows = await self.database.report(
            """SELECT mode FROM players JOIN results ON player_id = players.id
            WHERE discord_id = ? AND guild_id = ? ORDER BY results.id DESC LIMIT 1""",
            (discord_id, guild_id),
        )
        return Mode(rows[0][0]) if rows else None

    async def rebuild_ratings(self) -> int:
        """Work every rating out again from the results. Returns how many there are."""
        ratings: dict[RatingKey, Rating] = defaultdict(Rating)
        games: dict[RatingKey, int] = defaultdict(int)
        changes = []
        async with self.database.transaction() as writer:
            rows = await writer.execute_fetchall(
                """SELECT table_id, mode, level, places, seat, results.guild_id, player_id
                FROM results JOIN tables ON tables.id = table_id
                WHERE results.ranked ORDER BY results.id"""
            )
            for (table_id, mode, level, places), game in groupby(rows, lambda row: row[:4]):
                keys = {seat: (guild, mode, player) for *_, seat, guild, player in game}
                before = {seat: ratings[key] for seat, key in keys.items()}
                ai = ai_rating(Mode(mode), Level(level))
                for seat, after in rate(before, ai, json.loads(places)).items():
                    ratings[keys[seat]] = after
                    games[keys[seat]] += 1
                    changes.append((before[seat].shown, after.shown, table_id, seat))
            await writer.execute("DELETE FROM ratings")
            await writer.executemany(
                "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)",
                [(*key, *rating, games[key]) for key, rating in ratings.items()],
            )
            await writer.executemany(
                """UPDATE results SET rating_before = ?, rating_after = ?
                WHERE table_id = ? AND seat = ?""",
                changes,
            )
        return len(ratings)

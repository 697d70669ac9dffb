"""What can be asked about results: leaderboards, a player's record, and their past games."""

from typing import NamedTuple

from bot.domain.outcome import PastGame
from bot.domain.standings import BoardQuery, Page, RatingChange, Record
from bot.engine.rules import Mode
from bot.store import Store


class Stats(NamedTuple):
    here: list[Record]
    ratings: dict[Mode, list[int]]
    """After each ranked game here."""


class Standings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def leaderboard(self, query: BoardQuery, number: int, viewer_id: int) -> Page:
        return await self._store.rankings.page(query, number, viewer_id)

    async def usual_mode(self, user_id: int, guild_id: int) -> Mode:
        """That of their last game here, or else the server's."""
        last = await self._store.results.last_mode(user_id, guild_id)
        return last or (await self._store.servers.defaults(guild_id)).mode

    async def stats(self, user_id: int, guild_id: int | None) -> Stats:
        results = self._store.results
        if not guild_id:
            return Stats([], {})
        here = await results.records(user_id, guild_id)
        return Stats(
            here, {r.mode: await results.rating_history(user_id, guild_id, r.mode) for r in here}
        )

    async def records_everywhere(self, user_id: int) -> list[Record]:
        return await self._store.results.records(user_id, None)

    async def history(self, user_id: int, skip: int, most: int) -> list[PastGame]:
        return await self._store.results.history(user_id, skip, most)

    async def rating_changes(self, table_id: int) -> dict[int, RatingChange]:
        return await self._store.results.rating_changes(table_id)

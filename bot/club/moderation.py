"""What a server's admins can do to its results. Nothing is deleted, so all can be put back."""

import logging

from bot.club.scorekeeper import Recount
from bot.domain.standings import CountedGame
from bot.errors import StorageError
from bot.store import Store
from bot.store.moderation import clear_marks
from bot.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


class Moderation:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tasks = Tasks()
        self._is_recounting = False
        stored = store.moderation
        self.season, self.begin_season = stored.season, stored.begin_season
        self.is_excluded, self.set_excluded = stored.is_excluded, stored.set_excluded
        self.counted_game = stored.counted_game

    def resume(self) -> None:
        self._tasks.start(self._recount_stale_ladders())

    async def close(self) -> None:
        await self._tasks.close()

    async def set_voided(self, game: CountedGame, *, is_voided: bool) -> None:
        """The boards follow at once, and the ratings in the background."""
        await self._store.moderation.set_voided(game, is_voided=is_voided)
        self.resume()

    async def _recount_stale_ladders(self) -> None:
        """Each step is a short transaction of its own, so that moves get in between."""
        if self._is_recounting:
            return
        self._is_recounting = True
        try:
            while stale := await self._store.moderation.next_stale():
                (ladder, mark), is_more = stale, True
                recount = Recount(ladder)
                while is_more:
                    async with self._store.transaction() as transaction:
                        if not (is_more := await recount.go_on(transaction)):
                            await clear_marks(transaction, ladder, up_to=mark)
        except StorageError as error:
            log.error("Ratings will be worked out again in %d s: %s", RETRY_SECONDS, error)
            self._tasks.start_in(RETRY_SECONDS, self._recount_stale_ladders)
        finally:
            self._is_recounting = False

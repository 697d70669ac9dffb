"""What is kept about a person: their names and preferences, and the forgetting of both."""

from bot.domain.people import Person, Preferences
from bot.store import Store
from bot.tables.hall import Hall
from bot.tasks import Tasks

SCRUB_SECONDS = 10 * 60
"""A scrub holds up other writes for a moment, so erasures share one."""


class People:
    def __init__(self, store: Store, hall: Hall) -> None:
        self._store = store
        self._hall = hall
        self._tasks = Tasks()
        self._scrub_is_planned = False

    def resume(self) -> None:
        self._scrub_in(0)

    async def close(self) -> None:
        await self._tasks.close()

    async def follow_rename(self, person: Person) -> None:
        if await self._store.players.rename(person):
            await self._hall.person_changed(person.user_id)

    async def preferences(self, user_id: int) -> Preferences:
        return await self._store.players.preferences(user_id)

    async def save_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._store.players.save_preferences(user_id, preferences)
        await self._hall.person_changed(user_id)

    async def forget(self, user_id: int) -> None:
        """At once for every purpose; the last stale bytes go with the next scrub."""
        await self._hall.forget(user_id)
        self._scrub_in(SCRUB_SECONDS)

    def _scrub_in(self, seconds: float) -> None:
        if not self._scrub_is_planned:
            self._scrub_is_planned = True
            self._tasks.start_in(seconds, self._scrub)

    async def _scrub(self) -> None:
        self._scrub_is_planned, is_done = False, False
        try:
            is_done = await self._store.erasure.scrub(self._hall.now())
        finally:
            if not is_done:
                self._scrub_in(SCRUB_SECONDS)

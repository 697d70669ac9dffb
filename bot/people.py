"""What is kept about a person: their names, locale and preferences, and the forgetting of those."""

from contextlib import suppress

from bot.domain.people import Person, Preferences
from bot.errors import StorageError
from bot.store import Store
from bot.tables.hall import Hall
from bot.tasks import Tasks

SCRUB_SECONDS = 10 * 60
"""A scrub holds up other writes for a moment, so erasures share one."""
MOST_READERS = 20_000


class People:
    def __init__(self, store: Store, hall: Hall) -> None:
        self._store = store
        self._hall = hall
        self._tasks = Tasks()
        self._scrub_is_planned = False
        self._readers: dict[int, tuple[str, str | None]] = {}
        """The locale and chosen language of those seen lately, so that a press needs no query."""
        self._changes = 0

    def resume(self) -> None:
        self._scrub_in(0)

    async def close(self) -> None:
        await self._tasks.close()

    async def follow_rename(self, person: Person) -> None:
        if await self._store.players.rename(person):
            await self._hall.person_changed(person.user_id)

    async def language(self, user_id: int, locale: str) -> str:
        """The one that they chose, or else this locale, which is kept for messages sent later."""
        last_locale, chosen = self._readers.get(user_id, (None, None))
        if locale != last_locale:
            changes, chosen = self._changes, (await self.preferences(user_id)).language
            with suppress(StorageError):  # then it is tried again at their next press
                if await self._store.players.follow_locale(user_id, locale):
                    await self._hall.person_changed(user_id)
                if len(self._readers) >= MOST_READERS:
                    self._readers.clear()
                if changes == self._changes:  # or what was read may be outdated already
                    self._readers[user_id] = locale, chosen
        return chosen or locale

    async def preferences(self, user_id: int) -> Preferences:
        return await self._store.players.preferences(user_id)

    async def save_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._store.players.save_preferences(user_id, preferences)
        self._drop_reader(user_id)
        await self._hall.person_changed(user_id)

    async def forget(self, user_id: int) -> None:
        """At once for every purpose; the last stale bytes go with the next scrub."""
        await self._hall.forget(user_id)
        self._drop_reader(user_id)
        self._scrub_in(SCRUB_SECONDS)

    def _drop_reader(self, user_id: int) -> None:
        self._changes += 1
        self._readers.pop(user_id, None)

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

"""A lock for each channel or person, so that nobody waits for a stranger."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, key: int | None) -> asyncio.Lock:
        """With no key, a lock that nobody else holds."""
        return self._in_use.setdefault(key, asyncio.Lock()) if key else asyncio.Lock()

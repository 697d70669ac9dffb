"""Where one message is, across replacements and restarts."""

from bot.store.messages import Address
from bot.ui.delivery.wire import Wire


class Placement:
    def __init__(self, wire: Wire, table_id: int, name: str) -> None:
        self.address = Address()
        self._wire = wire
        self._key = table_id, name
        self._saved: Address | None = None
        self._superseded: list[Address] = []

    @property
    def may_exist(self) -> bool:
        return self._saved is None or self.address.message_id is not None

    @property
    def nonce(self) -> str:
        """The same for each attempt at the next message, so that Discord posts it once."""
        table_id, name = self._key
        return f"{table_id:x}.{name}.{self.address.generation}"

    async def load(self) -> None:
        if self._saved is None:
            saved = await self._wire.messages.address(*self._key)
            if self._saved is None:
                self.address = self._saved = saved

    def move_to(self, channel_id: int | None, message_id: int | None) -> None:
        if self.address.message_id:
            self.discard(self.address)
        self.address = Address(channel_id, message_id, self.address.generation + 1)

    def discard(self, address: Address) -> None:
        self._superseded.append(address)

    async def settle(self) -> None:
        """Save where the message is, and only then delete those that it replaced."""
        address = self.address
        if self._saved and address.generation != self._saved.generation:
            await self._wire.messages.save(*self._key, address)
            self._saved = address
        while self._superseded:
            self._wire.tasks.start(self._wire.delete(self._superseded.pop()))

"""The outlets of one table, each made when first wanted, at the address that was saved for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from bot.domain.people import Player
from bot.store.messages import Address, Slot
from bot.tables.table import Table
from bot.ui.delivery.api import Api
from bot.ui.delivery.decisions import MessageState
from bot.ui.delivery.limiter import Urgency
from bot.ui.delivery.outlet import Outlet, Source
from bot.ui.layout import Screen


@dataclass
class Outlets:
    api: Api
    table: Table
    is_resumed: bool
    on_rest: Callable[[Player | None], None]
    """It is told whose outlet has come to rest."""
    saved: Mapping[str, Address] = field(default_factory=dict)
    made: dict[str, Outlet] = field(default_factory=dict)

    def has_message(self, name: str) -> bool:
        outlet = self.made.get(name)
        address = outlet.state.address if outlet else self.saved.get(name, Address())
        return bool(address.message_id or address.undeleted) or address.doubted is not None

    def add(
        self,
        name: str,
        draw: Callable[[], Screen | None],
        urgency: Callable[[], Urgency],
        *,
        owner: Player | None = None,
        by_dm: bool = False,
        is_ephemeral: bool = False,
        on_delay: Callable[[], None] = lambda: None,
    ) -> Outlet:
        """In the table's channel, unless `by_dm` to its owner."""
        place, address = self.table.setup.place, self.saved.get(name, Address())
        if not by_dm:
            address = address._replace(channel_id=place.channel_id)
        slot = Slot(self.table.id, name, owner.id if owner else None)
        recipient_id = owner.user_id if owner and by_dm else None
        state = MessageState.at(
            address, self.api.started_at, is_ephemeral=is_ephemeral, has_bot=by_dm or place.has_bot
        )
        source = Source(slot, draw, urgency, partial(self.on_rest, owner), on_delay, recipient_id)
        self.made[name] = Outlet(self.api, source, state)
        return self.made[name]

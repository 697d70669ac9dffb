"""Follows the hall, and keeps each table's messages for as long as the table is awake."""

from bot.club.standings import Standings
from bot.tables.hall import Hall
from bot.tables.table import Table
from bot.ui.delivery.api import Api
from bot.ui.delivery.table_messages import TableMessages
from bot.ui.faces import Faces


class Publisher:
    def __init__(self, api: Api, hall: Hall, standings: Standings, faces: Faces) -> None:
        self._needs = api, hall, standings, faces
        self._messages: dict[Table, TableMessages] = {}

    async def messages(self, table: Table) -> TableMessages:
        is_finished_with = table not in self._messages and table.overview().outcome
        messages = TableMessages(table, *self._needs) if is_finished_with else self._of(table)
        await messages.load()
        return messages

    def table_changed(self, table: Table) -> None:
        self._of(table).table_changed()

    def is_behind(self, table: Table) -> bool:
        return table in self._messages and self._messages[table].is_busy

    def table_put_away(self, table: Table) -> None:
        if messages := self._messages.pop(table, None):
            messages.let_go()

    def _of(self, table: Table) -> TableMessages:
        if table not in self._messages:
            self._messages[table] = TableMessages(table, *self._needs)
        return self._messages[table]

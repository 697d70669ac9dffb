"""What a migration cannot do in SQL: replay the games, and rate them again."""

import logging

from bot.club.scorekeeper import rebuild_ratings
from bot.store import format_1, tables
from bot.store.database import Transaction
from bot.tables.outcome import outcome
from bot.tables.transitions import replay

log = logging.getLogger(__name__)


async def upgrade(transaction: Transaction, from_format: int) -> None:
    log.info("Upgrading the database from format %d. It is safe to interrupt.", from_format)
    if from_format == 1:
        for table_id in await format_1.tables_to_replay(transaction):
            await _complete_table(transaction, table_id)
        await rebuild_ratings(transaction)


async def _complete_table(transaction: Transaction, table_id: int) -> None:
    saved = await tables.load(transaction.execute_fetchall, table_id)
    assert saved
    has_paused = False
    try:
        for state in replay(saved):
            has_paused |= state.is_paused
    except ValueError as error:
        log.error("Table %d has an unreadable log (%s)", table_id, type(error).__name__)
        return
    if state.ending and state.chairs:
        await format_1.complete(transaction, outcome(table_id, state))
    elif has_paused:
        # A pause used to unrank a game, and its players have been told so.
        await format_1.unrank(transaction, table_id)

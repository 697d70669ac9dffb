"""The writes that finish the migration from format 1, once a table's log has been replayed."""

from bot.domain.outcome import Outcome
from bot.store.database import Transaction


async def tables_to_replay(transaction: Transaction) -> list[int]:
    return [row[0] for row in await transaction.execute_fetchall("SELECT id FROM tables")]


async def unrank(transaction: Transaction, table_id: int) -> None:
    await transaction.execute(
        "UPDATE tables SET stakes = 'unranked' WHERE id = ? AND stakes = 'ranked'", (table_id,)
    )


async def complete(transaction: Transaction, outcome: Outcome) -> None:
    """Add what format 1 did not keep. The places that it did keep stand."""
    await transaction.execute(
        """UPDATE tables SET ending = ?, totals = json_array(?, ?, ?, ?),
            places = coalesce(places, json_array(?, ?, ?, ?)) WHERE id = ?""",
        (outcome.ending, *outcome.totals, *outcome.places, outcome.table_id),
    )
    await transaction.executemany(
        """UPDATE results SET forfeited = TRUE, rounds = ?, points = ?
        WHERE table_id = ? AND player_id = ?""",
        [
            (r.rounds, r.points, outcome.table_id, r.player_id)
            for r in outcome.results
            if r.forfeited
        ],
    )

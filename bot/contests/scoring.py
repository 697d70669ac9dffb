"""A finished try's score, and its line of play, by which it is compared with the others."""

import asyncio
from collections import Counter, deque
from collections.abc import Iterator, Sequence

from bot.ai.choices import Choice
from bot.domain.contests import Decision
from bot.domain.outcome import Ending, Outcome, margin
from bot.engine.cards import read_cards, write_cards
from bot.engine.round import Round
from bot.engine.rules import Direction
from bot.engine.seats import Seat
from bot.engine.views import PublicView
from bot.store import tables
from bot.store.contests import save_score
from bot.store.database import Transaction
from bot.store.tables import SavedTable
from bot.tables.transitions import replay

_BETWEEN_MOVES = ","


async def keep_score(transaction: Transaction, outcome: Outcome) -> None:
    if outcome.setup.deals and outcome.ending is Ending.FINISHED:
        (result,) = outcome.results
        saved = await tables.load(transaction.execute_fetchall, outcome.table_id)
        assert saved
        rounds = await asyncio.to_thread(_rounds_played, saved, result.seat)
        score = margin(outcome.totals, result.seat)
        await save_score(transaction, outcome.setup.deals, result.player_id, score, rounds)


def compare(round_: Round, seat: Seat, other_lines: Sequence[str]) -> list[Decision]:
    """The AI answers the same play in the same way, so equal lines reach equal positions."""
    decisions, alike = [], [line.split(_BETWEEN_MOVES) for line in other_lines]
    for number, (then, choice, had_a_choice) in enumerate(_moves(round_, seat)):
        theirs = Counter(read_cards(line[number]) for line in alike)
        if had_a_choice and theirs:
            decisions.append(Decision(then, choice, theirs.most_common()))
        alike = [line for line in alike if read_cards(line[number]) == choice]
    return decisions


def _rounds_played(saved: SavedTable, seat: Seat) -> list[tuple[float, str]]:
    (state,) = deque(replay(saved), 1)
    return [
        (
            margin(round_.public.points, seat),
            _BETWEEN_MOVES.join(write_cards(choice) for _, choice, _ in _moves(round_, seat)),
        )
        for round_ in state.game.finished
    ]


def _moves(round_: Round, seat: Seat) -> Iterator[tuple[PublicView, Choice, bool]]:
    order_matters = round_.public.direction is Direction.SCATTER
    for then, move in round_.history():
        if move.seat == seat:
            had_a_choice = then.view(seat).legal.bit_count() > 1 and not then.public.plays_itself
            yield (
                then.public,
                move.cards if order_matters else tuple(sorted(move.cards)),
                had_a_choice,
            )

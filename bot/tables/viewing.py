"""From the state, which holds every hand, to the views, which hold only what may be seen."""

from bot.engine.cards import set_of
from bot.engine.seats import Seat
from bot.tables import pace, schedule
from bot.tables.clock import PlayClock
from bot.tables.ledger import Ledger
from bot.tables.outcome import outcome
from bot.tables.state import TableState
from bot.tables.turns import Turn, Turns, turn_seconds
from bot.tables.views import HandView, Overview, TurnView

STILL_LOOKING_SECONDS = 2 * 60


def overview(ledger: Ledger, turns: Turns, clock: PlayClock) -> Overview:
    state = ledger.state
    return Overview(
        id=ledger.table_id,
        setup=state.setup,
        holds_channel=ledger.holds_channel,
        lobby=state.lobby,
        chairs=state.chairs,
        replaced=state.replaced,
        round=state.game.latest.public if state.chairs else None,
        finished_rounds=tuple(round_.public for round_ in state.game.finished),
        turns=tuple(_turn_view(state, turn, clock) for turn in turns),
        is_paused=state.is_paused,
        speed=pace.speed(state),
        is_moving=schedule.next_paced_job(state, turns) is not None,
        request=state.request,
        latecomers_are_guests=bool(state.chairs) and state.first_trick_is_over,
        outcome=outcome(ledger.table_id, state) if state.ending else None,
    )


def hand(table: Overview, state: TableState, turns: Turns, seat: Seat) -> HandView:
    own, chosen, turn = state.game.latest.view(seat), state.chosen.get(seat, ()), turns.of(seat)
    has_chosen_a_card = len(chosen) == 1
    return HandView(
        table=table,
        own=own,
        selection=turn.selection if turn else (),
        just_received=0 if has_chosen_a_card else set_of(own.received),
        last_chosen=chosen,
        can_undo=state.can_undo,
        hint=turn.hint if turn else None,
    )


def _turn_view(state: TableState, turn: Turn, clock: PlayClock) -> TurnView:
    since = clock.now() if turn.started_at is None else turn.started_at
    deadline = clock.as_time_of_day(since + turn_seconds(state, turn.seat))
    chose_at = state.chairs[turn.seat].last_chose_at
    return TurnView(
        *(turn.seat, turn.version, turn.stage, since),
        deadline=deadline if state.has_clock else None,
        follows_own_move=chose_at is not None and since - chose_at < STILL_LOOKING_SECONDS,
    )

"""What each event does to a table's state."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.domain.setup import Stakes
from bot.engine.game import Game
from bot.engine.round import Move, Round
from bot.engine.seats import Seat, with_seat
from bot.store.tables import SavedTable
from bot.tables import events
from bot.tables.chairs import Chair, Presence, SeatRequest
from bot.tables.events import By, Event
from bot.tables.state import TableState, Undo

type Timed = tuple[events.Moved, float]
"""A move and its play time."""


def replay(saved: SavedTable) -> Iterator[TableState]:
    """The state before the log, and after each event. Raises `ValueError` if it is unreadable."""
    yield (state := _before_the_log(saved))
    for at, kind, data, play_time in saved.log:
        yield (state := after(state, events.decode(kind, data), at, play_time))


def restore(saved: SavedTable) -> TableState:
    """Where `replay` ends. It is five times as fast, since it takes moves a run at a time."""
    state = _before_the_log(saved)
    # These can change who is present, or leave a place to undo to, and so end a run.
    taken_alone = (By.STAND_IN, By.HUMAN) if _allows_undo(state) else (By.STAND_IN,)
    run: list[Timed] = []
    for at, kind, data, play_time in saved.log:
        event = events.decode(kind, data)
        if isinstance(event, events.Moved) and event.by not in taken_alone and not state.request:
            run.append((event, play_time))
        else:
            state, run = after(_moved(state, run), event, at, play_time), []
    return _moved(state, run)


def after(before: TableState, event: Event, at: float, play_time: float) -> TableState:
    """Raises `IllegalMove` for a move that the engine rejects."""
    state = replace(_applied(before, event, at, play_time), log_length=before.log_length + 1)
    has_same_people = [c.presence for c in before.chairs] == [c.presence for c in state.chairs]
    if state.request and not (has_same_people and _has_same_terms(before, state)):
        state = replace(state, request=state.request._replace(agreed=frozenset()))
    if has_same_people:
        return state
    # Whoever asked for something asked it of the people who were there.
    state = _without_wishes(state)
    if state.is_paused:
        return _with_chairs(state, lambda chair: chair.presence is Presence.AWAY, is_excused=True)
    return replace(state, turn_began_at=play_time) if before.is_paused else state


def _before_the_log(saved: SavedTable) -> TableState:
    game = Game(saved.setup.rules)
    state = TableState(saved.setup, saved.opener_id, saved.opened_play_time, game, {}, {})
    return state.seated(saved.seats)


def _applied(state: TableState, event: Event, at: float, now: float) -> TableState:
    match event:
        case events.Moved(seat, _, by):
            moved = _moved(state, [(event, now)])
            if by is By.STAND_IN:
                missed = moved.chairs[seat].after_missing()
                return replace(moved, chairs=with_seat(moved.chairs, seat, missed))
            if by is By.HUMAN and _allows_undo(state):
                return replace(moved, undo=Undo(state.game, state.chosen, state.undo))
            return moved
        case events.Dealt(hands):
            return replace(
                _without_wishes(state),
                game=state.game.deal(hands),
                chosen={},
                turn_began_at=now,
                last_human_at=state.last_human_at if state.game.finished else now,
            )
        case events.SetOut(hands, direction, scores):
            rules = state.setup.rules
            game = Game(rules, (), Round.deal(rules, hands, direction, scores=scores))
            return replace(state, game=game, turn_began_at=now, last_human_at=now)
        case events.Undid(seat):
            assert state.undo
            game, chosen, earlier = state.undo
            state = _with_chair(state, seat, version=state.chairs[seat].version + 1)
            return replace(state, game=game, chosen=chosen, undo=earlier)
        case events.Returned(seat):
            back = {"presence": Presence.PRESENT, "misses_in_a_row": 0, "is_excused": False}
            began_at = now if seat in state.game.latest.public.to_move else state.turn_began_at
            state = _with_chair(state, seat, **back)
            return replace(state, last_human_at=now, turn_began_at=began_at)
        case events.Left(seat):
            tally = state.tally_on_walking_out(seat)
            state = _with_chair(state, seat, presence=Presence.LEFT, left_with=tally)
            return replace(state, undo=None, last_human_at=now)
        case events.Removed(seat):
            removed = replace(state.chairs[seat], presence=Presence.REMOVED)
            chairs = with_seat(state.chairs, seat, Chair(seat, version=removed.version + 1))
            replaced = (*state.replaced, removed)
            return replace(state, chairs=chairs, replaced=replaced, undo=None, last_human_at=now)
        case events.AskedToStop(seat):
            return _with_chair(state, seat, wants_to_stop=True)
        case events.AskedToPause(seat):
            return _paused_if_agreed(_with_chair(state, seat, wants_to_pause=True), now)
        case events.StoppedWaiting():
            return _with_chairs(
                state,
                lambda chair: chair.presence is Presence.ON_BREAK,
                presence=Presence.AWAY,
                is_excused=True,
            )
        case events.AskedForSeat(seat, player_id):
            return replace(state, request=SeatRequest(state.players[player_id], seat))
        case events.AnsweredRequest(seat, agrees):
            return _let_in_if_agreed(state, seat, now) if agrees else replace(state, request=None)
        case events.Ended(ending):
            return replace(state, ending=ending, ended_at=at, undo=None, request=None)


def _moved(state: TableState, run: Sequence[Timed]) -> TableState:
    """What any moves of one round do, whoever chose them."""
    if not run:
        return state
    game = state.game.after(*[Move(moved.seat, moved.cards) for moved, _ in run])
    chosen, last_human_at = dict(state.chosen), state.last_human_at
    moves = [0] * len(state.chairs)
    chosen_at: list[dict[int, float]] = [{} for _ in state.chairs]
    moment = state.game.latest.public.moment
    for moved, now in run:
        moves[moved.seat] += 1
        if moved.by in (By.HUMAN, By.STAND_IN):
            chosen[moved.seat] = moved.cards
        if moved.by is By.HUMAN:
            chosen_at[moved.seat][moment] = last_human_at = now
        moment += len(moved.cards) == 1
    return replace(
        state,
        game=game,
        chairs=tuple(map(Chair.after_moving, state.chairs, moves, chosen_at, strict=True)),
        chosen=chosen,
        log_length=state.log_length + len(run),
        last_human_at=last_human_at,
        turn_began_at=state.turn_began_at if game.latest.public.is_passing else now,
    )


def _allows_undo(state: TableState) -> bool:
    return state.setup.stakes is Stakes.PRACTICE


def _paused_if_agreed(state: TableState, now: float) -> TableState:
    if any(c.presence is Presence.PRESENT and not c.wants_to_pause for c in state.members):
        return state
    state = _with_chairs(state, lambda chair: chair.wants_to_pause, presence=Presence.ON_BREAK)
    return replace(state, break_began_at=now, last_human_at=now)


def _let_in_if_agreed(state: TableState, agreeing: Seat, now: float) -> TableState:
    assert state.request
    player, seat, agreed = state.request
    agreed |= {agreeing}
    needs_everyone = state.setup.stakes is Stakes.RANKED
    if needs_everyone and any(c.has_vote and c.seat not in agreed for c in state.chairs):
        return replace(state, request=SeatRequest(player, seat, agreed))
    old = state.chairs[seat]
    new = Chair(seat, player, Presence.PRESENT, old.version + 1, state.first_trick_is_over)
    return replace(
        state,
        chairs=with_seat(state.chairs, seat, new),
        replaced=(*state.replaced, old) if old.player else state.replaced,
        request=None,
        undo=None,
        turn_began_at=now,
    )


def _has_same_terms(before: TableState, state: TableState) -> bool:
    """Someone who agreed to a newcomer has not agreed to a guest."""
    return before.first_trick_is_over == state.first_trick_is_over


def _without_wishes(state: TableState) -> TableState:
    def has_a_wish(chair: Chair) -> bool:
        return chair.wants_to_stop or chair.wants_to_pause

    return _with_chairs(state, has_a_wish, wants_to_stop=False, wants_to_pause=False)


def _with_chair(state: TableState, seat: Seat, **changes: Any) -> TableState:
    return _with_chairs(state, lambda chair: chair.seat == seat, **changes)


def _with_chairs(state: TableState, which: Callable[[Chair], bool], **changes: Any) -> TableState:
    chairs = (replace(chair, **changes) if which(chair) else chair for chair in state.chairs)
    return replace(state, chairs=tuple(chairs))

"""Whether a game has ended, and how it came out for each player."""

from bot.domain.outcome import Ending, Outcome, Result
from bot.tables.chairs import Chair, Presence, Tally
from bot.tables.state import TableState


def ending_reached(state: TableState) -> Ending | None:
    if state.game.is_over:
        return Ending.FINISHED
    members = state.members
    asked = any(chair.wants_to_stop for chair in members)
    if not members or (asked and all(c.wants_to_stop for c in members if c.has_vote)):
        return Ending.STOPPED
    return None


def outcome(table_id: int, state: TableState) -> Outcome:
    assert state.ending
    rules, game = state.setup.rules, state.game
    # A forfeit goes behind everyone, but it takes no partner with it.
    drops = [_forfeits(state, chair) and not rules.teams for chair in state.chairs]
    by_total = rules.places(list(zip(drops, game.totals, strict=True))) if drops else ()
    places = tuple(rules.sides if drop else at for drop, at in zip(drops, by_total, strict=True))

    results = []
    for chair in (*state.chairs, *state.replaced):
        forfeited, seat = _forfeits(state, chair), chair.seat
        has_finished = chair.may_have_result and state.ending is Ending.FINISHED
        if chair.player and (forfeited or has_finished):
            place = rules.sides if forfeited else places[seat]
            moons = 0 if forfeited else sum(seat in r.public.shooters for r in game.finished)
            tally = _tally(state, chair)
            results.append(Result(chair.player.id, seat, place, forfeited, *tally, moons))
    return Outcome(
        table_id=table_id,
        setup=state.setup,
        at=state.ended_at,
        ending=state.ending,
        rounds=len(game.finished),
        totals=game.totals,
        places=places,
        seated=tuple(c.player.id if c.player and not c.is_guest else None for c in state.chairs),
        had_guest=any(chair.is_guest for chair in (*state.chairs, *state.replaced)),
        results=tuple(results),
    )


def _forfeits(state: TableState, chair: Chair) -> bool:
    if not chair.may_have_result:
        return False
    if chair.presence is Presence.LEFT:
        return True
    is_alone, absence_forfeits = len(state.members) == 1, state.setup.clock.absence_forfeits
    match state.ending:
        case Ending.STOPPED:
            return is_alone
        case Ending.ABANDONED:
            return is_alone and absence_forfeits
        case Ending.FINISHED:
            return chair.missed_too_many and absence_forfeits
    return False


def _tally(state: TableState, chair: Chair) -> Tally:
    return chair.left_with or state.tally_on_walking_out(chair.seat)

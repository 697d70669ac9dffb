"""Whether a game has ended, what it counts as, and for whom."""

from bot.engine.game import places
from bot.engine.laws import SEATS, BySeat, Seat
from bot.store.results import Outcome, Result
from bot.store.tables import Kind
from bot.tables.events import Ending
from bot.tables.state import Presence, TableState

LAST_PLACE = 4


def ending_reached(state: TableState) -> Ending | None:
    if state.game.is_over:
        return Ending.FINISHED
    if all(state.chairs[seat].wants_to_stop for seat in state.humans):
        return Ending.STOPPED
    return None


def forfeits(state: TableState) -> set[Seat]:
    """The seats that come last, whatever their totals."""
    walked_out = state.ending in (Ending.STOPPED, Ending.ABANDONED) and len(state.humans) == 1
    finished = state.ending is Ending.FINISHED
    return {
        seat
        for seat, chair in enumerate(state.chairs)
        if chair.presence is Presence.LEFT
        or (walked_out and chair.is_seated_human)
        or (finished and chair.leaned_on_stand_in)
    }


def final_places(state: TableState) -> BySeat:
    last = forfeits(state)
    by_total = places([(seat in last, total) for seat, total in enumerate(state.game.totals)])
    return tuple(LAST_PLACE if seat in last else by_total[seat] for seat in SEATS)


def margin(points: BySeat, seat: Seat) -> float:
    """How many points fewer than the other seats' average."""
    return (sum(points) - points[seat]) / 3 - points[seat]


def outcome(state: TableState) -> Outcome:
    setup, game = state.setup, state.game
    finished = state.ending is Ending.FINISHED
    last, placed = forfeits(state), final_places(state)
    results = tuple(
        Result(
            player_id=chair.player.id,
            seat=seat,
            place=placed[seat],
            rounds=len(game.finished),
            points=game.totals[seat],
            moons=0 if seat in last else sum(r.public.shooter == seat for r in game.finished),
        )
        for seat, chair in enumerate(state.chairs)
        if chair.player and setup.kind is Kind.GAME and (finished or seat in last)
    )
    finished_daily = finished and setup.kind is Kind.DAILY
    return Outcome(
        guild_id=setup.guild_id,
        mode=setup.rules.mode,
        level=setup.level,
        ranked=state.is_ranked,
        rounds=len(game.finished),
        places=placed if results else None,
        results=results,
        daily_margin=margin(game.totals, state.humans[0]) if finished_daily else None,
    )

"""Lines about a table that several screens share."""

from bot.domain.contests import day_of, tournament_number
from bot.domain.setup import Setup, Stakes
from bot.engine.cards import QUEEN_OF_SPADES, holds, set_of
from bot.engine.rules import Direction
from bot.engine.seats import NOBODY, Seat
from bot.engine.views import PublicView, Trick
from bot.tables.chairs import Presence
from bot.tables.views import Overview
from bot.ui.faces import Faces
from bot.ui.screens.names import name, player_name
from bot.ui.screens.rules import MODES
from bot.ui.words import count, listed, minus, small

PASSES = {
    Direction.LEFT: "pass left",
    Direction.RIGHT: "pass right",
    Direction.LEFT2: "pass two to the left",
    Direction.RIGHT2: "pass two to the right",
    Direction.ACROSS: "pass across",
    Direction.HOLD: "no pass",
    Direction.SCATTER: "scatter pass",
}
_MARKS = {
    Presence.AI: " 🤖",
    Presence.PRESENT: "",
    Presence.ON_BREAK: " ⏸️",
    Presence.AWAY: " · away",
    Presence.LEFT: " · left",
}
# Emoji, so that they are as wide as a card and the names line up.
_ON_TURN, _TO_COME, _HAS_PASSED = "▶️", "▫️", "☑️"


def title(setup: Setup) -> str:
    if number := tournament_number(setup.deals):
        return f"Tournament {number}"
    day = day_of(setup.deals)
    return f"Daily Hearts {day}" if day else MODES[setup.rules.mode].name


def title_and_place(setup: Setup) -> str:
    channel_id = setup.place.channel_id
    return f"{title(setup)} in <#{channel_id}>" if channel_id else title(setup)


def stakes(setup: Setup) -> str:
    """What the game counts for."""
    if setup.stakes is Stakes.UNRANKED and not setup.place.guild_id:
        return "Counts only in your own stats"
    return {
        Stakes.RANKED: "Ranked",
        Stakes.UNRANKED: "Unranked",
        Stakes.PRACTICE: "Practice, not counted",
        Stakes.CONTEST: "Not rated",
    }[setup.stakes]


def ai_level(table: Overview) -> list[str]:
    has_ai = any(chair.presence is Presence.AI for chair in table.chairs)
    return [f"🤖 {table.setup.level}"] if has_ai else []


def round_heading(public: PublicView, stage: str | None = None) -> str:
    of = f" of {public.rules.rounds}" if public.rules.rounds else ""
    return f"Round {public.number}{of} · {stage or PASSES[public.direction]}"


def marked_name(table: Overview, seat: Seat) -> str:
    return f"**{name(table, seat)}**{_MARKS[table.chairs[seat].presence]}"


def seats(
    table: Overview, public: PublicView, trick: Trick, faces: Faces, reader: Seat = NOBODY
) -> list[str]:
    """A line a seat, in the order of play: its card, its total, and its points in this round."""
    rules, points, cards = public.rules, public.points, dict(trick.plays)
    first = max(reader, 0) if public.is_passing else trick.leader
    lines = []
    for seat in (*rules.seats[first:], *rules.seats[:first]):
        if seat in cards:
            mark = faces.one(cards[seat])
        elif seat in public.to_move and not table.is_paused:
            mark = _ON_TURN
        else:
            mark = _HAS_PASSED if public.is_passing and seat not in public.to_move else _TO_COME
        who = "You" if seat == reader else name(table, seat) + _MARKS[table.chairs[seat].presence]
        partner = (
            " 🤝" if reader != NOBODY and seat != reader and seat in rules.side_of(reader) else ""
        )
        gained = f" ({minus(points[seat], '+')})" if points[seat] else ""
        lines.append(f"### {mark} {who}{partner} · {minus(public.scores[seat])}{gained}")
    return lines


def teams(table: Overview) -> list[str]:
    rules = table.setup.rules
    if not rules.teams:
        return []
    sides = (listed([name(table, seat) for seat in rules.side_of(side)]) for side in range(2))
    return [small(" against ".join(sides))]


def who_took(table: Overview, trick: Trick, reader: Seat = NOBODY) -> str:
    points = table.setup.rules.face_points(set_of(trick.cards))
    who = "you" if trick.winner == reader else name(table, trick.winner)
    return f"{who} took {count(points, 'point') if points else 'it'}"


def plays(table: Overview, trick: Trick, faces: Faces, reader: Seat = NOBODY) -> str:
    return " · ".join(
        f"{'you' if seat == reader else name(table, seat)}\u00a0{faces.one(card)}"
        for seat, card in trick.plays
    )


def moments(table: Overview, public: PublicView, trick: Trick) -> list[str]:
    """What is worth a remark in this trick, which is the latest with a card in it."""
    rules, cards, remarks = public.rules.for_round, set_of(trick.cards), []
    earlier = public.played & ~cards & ~set_of(public.trick.cards)
    if cards & rules.breakers and not earlier & rules.breakers:
        remarks.append("💔 **Hearts are broken.**")
    if holds(cards & rules.penalties, QUEEN_OF_SPADES):
        taken = len(trick.cards) == rules.players
        who = f"{name(table, trick.winner)} takes the queen!" if taken else "The queen has fallen!"
        remarks.append(f"👑 **{who}**")
    return [" ".join(remarks)] if remarks else []


def shot(table: Overview, public: PublicView) -> list[str]:
    if not public.shooters:
        return []
    rules, mode = public.rules, MODES[public.rules.mode]
    others = "to the other team" if rules.teams else "to everyone else"
    effect = "off their total" if rules.for_round.moon_subtracts else others
    who = listed([name(table, seat) for seat in public.shooters])
    return [f"{mode.icon} **{who} shot the {mode.shot}!** {rules.penalty_points} points {effect}"]


def previous_round(table: Overview) -> list[str]:
    """How the last round went, once the next has been dealt."""
    if not table.finished_rounds or not table.round or table.round.is_over:
        return []
    last = table.finished_rounds[-1]
    points = (f"{name(table, s)}\u00a0{minus(p, '+')}" for s, p in enumerate(last.points))
    return [*shot(table, last), small(f"Round {last.number}: {' · '.join(points)}")]


def wishes(table: Overview) -> list[str]:
    """What people are waiting for the others to agree to."""
    lines = []
    if asking := [name(table, chair.seat) for chair in table.chairs if chair.wants_to_stop]:
        lines.append(f"✋ {listed(asking)} asked to stop the game.")
    if asking := [name(table, chair.seat) for chair in table.chairs if chair.wants_to_pause]:
        lines.append(f"⏸️ {listed(asking)} asked for a pause.")
    if request := table.request:
        terms = ""
        if table.latecomers_are_guests:
            is_ranked = table.setup.stakes is Stakes.RANKED
            terms = " as a guest" + ", and then this game can raise nobody's rating" * is_ranked
        lines.append(
            f"🚪 {player_name(request.player)} asks for {name(table, request.seat)}'s seat{terms}."
        )
    return lines


def paused(table: Overview) -> str:
    awaited = [name(table, c.seat) for c in table.chairs if c.presence is Presence.ON_BREAK]
    return f"⏸️ **Paused** for {listed(awaited)}." if awaited else "⏸️ **Paused:** everyone is away."

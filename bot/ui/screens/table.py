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
from bot.ui.screens.choices import called
from bot.ui.screens.names import name, player_name
from bot.ui.screens.rules import MODES
from bot.ui.translation import figure, later, later_as, listed, plural, tr
from bot.ui.words import small

PASSES = {
    Direction.LEFT: later("pass left"),
    Direction.RIGHT: later("pass right"),
    Direction.LEFT2: later("pass two to the left"),
    Direction.RIGHT2: later("pass two to the right"),
    Direction.ACROSS: later("pass across"),
    Direction.HOLD: later("no pass"),
    Direction.SCATTER: later("scatter pass"),
}
_MARKS = {Presence.AI: " 🤖", Presence.ON_BREAK: " ⏸️"}
_ABSENCES = {Presence.AWAY: later_as("player", "away"), Presence.LEFT: later_as("player", "left")}
_STAKES = {
    Stakes.RANKED: later("Ranked"),
    Stakes.UNRANKED: later("Unranked"),
    Stakes.PRACTICE: later("Practice, not counted"),
    Stakes.CONTEST: later("Not rated"),
}
# Emoji, so that they are as wide as a card and the names line up.
_ON_TURN, _TO_COME, _HAS_PASSED = "▶️", "▫️", "☑️"


def title(setup: Setup) -> str:
    if number := tournament_number(setup.deals):
        return tr("Tournament {number}", number=number)
    day = day_of(setup.deals)
    return tr("Daily Hearts {date}", date=day) if day else str(MODES[setup.rules.mode].name)


def title_and_place(setup: Setup) -> str:
    channel_id = setup.place.channel_id
    if not channel_id:
        return title(setup)
    return tr("{game} in {channel}", game=title(setup), channel=f"<#{channel_id}>")


def stakes(setup: Setup) -> str:
    """What the game counts for."""
    if setup.stakes is Stakes.UNRANKED and not setup.place.guild_id:
        return tr("Counts only in your own stats")
    return str(_STAKES[setup.stakes])


def ai_level(table: Overview) -> list[str]:
    has_ai = any(chair.presence is Presence.AI for chair in table.chairs)
    return [f"🤖 {called(table.setup.level)}"] if has_ai else []


def round_heading(public: PublicView, trick_number: int | None = None) -> str:
    """Without a trick, it says where the pass goes."""
    rules, stage = public.rules, str(PASSES[public.direction])
    if trick_number is not None:
        stage = tr("trick {number} of {last}", number=trick_number, last=rules.hand_size)
    if rules.rounds:
        return (
            f"{tr('Round {number} of {last}', number=public.number, last=rules.rounds)} · {stage}"
        )
    return f"{tr('Round {number}', number=public.number)} · {stage}"


def marked_name(table: Overview, seat: Seat) -> str:
    return f"**{name(table, seat)}**{_mark(table.chairs[seat].presence)}"


def _mark(presence: Presence) -> str:
    return f" · {_ABSENCES[presence]}" if presence in _ABSENCES else _MARKS.get(presence, "")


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
        who = (
            tr("You") if seat == reader else name(table, seat) + _mark(table.chairs[seat].presence)
        )
        partner = (
            " 🤝" if reader != NOBODY and seat != reader and seat in rules.side_of(reader) else ""
        )
        gained = f" ({figure(points[seat], '+')})" if points[seat] else ""
        lines.append(f"### {mark} {who}{partner} · {figure(public.scores[seat])}{gained}")
    return lines


def teams(table: Overview) -> list[str]:
    rules = table.setup.rules
    if not rules.teams:
        return []
    one, other = (listed([name(table, seat) for seat in rules.side_of(side)]) for side in range(2))
    return [small(tr("{one_team} against {other_team}", one_team=one, other_team=other))]


def who_took(table: Overview, trick: Trick, reader: Seat = NOBODY) -> str:
    points, winner = _points_in(table, trick), name(table, trick.winner)
    if trick.winner == reader:
        if points:
            return plural("You took {n} point.", "You took {n} points.", points)
        return tr("You took it.")
    if points:
        return plural("{name} took {n} point.", "{name} took {n} points.", points, name=winner)
    return tr("{name} took it.", name=winner)


def recalled(table: Overview, public: PublicView, number: int, faces: Faces, reader: Seat) -> str:
    """A finished trick on one line: who took what, and who played what."""
    trick = public.tricks[number - 1]
    points, winner = _points_in(table, trick), name(table, trick.winner)
    which = (
        tr("Last trick") if number == len(public.tricks) else tr("Trick {number}", number=number)
    )
    facts = {"trick": which, "name": winner, "plays": plays(table, trick, faces, reader)}
    if trick.winner == reader and points:
        line = plural(
            "{trick}, you took {n} point: {plays}",
            "{trick}, you took {n} points: {plays}",
            points,
            **facts,
        )
    elif trick.winner == reader:
        line = tr("{trick}, you took it: {plays}", **facts)
    elif points:
        line = plural(
            "{trick}, {name} took {n} point: {plays}",
            "{trick}, {name} took {n} points: {plays}",
            points,
            **facts,
        )
    else:
        line = tr("{trick}, {name} took it: {plays}", **facts)
    return small(line)


def _points_in(table: Overview, trick: Trick) -> int:
    return table.setup.rules.face_points(set_of(trick.cards))


def plays(table: Overview, trick: Trick, faces: Faces, reader: Seat = NOBODY) -> str:
    return " · ".join(
        f"{tr('you') if seat == reader else name(table, seat)}\u00a0{faces.one(card)}"
        for seat, card in trick.plays
    )


def moments(table: Overview, public: PublicView, trick: Trick) -> list[str]:
    """What is worth a remark in this trick, which is the latest with a card in it."""
    rules, cards, remarks = public.rules.for_round, set_of(trick.cards), []
    earlier = public.played & ~cards & ~set_of(public.trick.cards)
    if cards & rules.breakers and not earlier & rules.breakers:
        remarks.append(f"💔 **{tr('Hearts are broken.')}**")
    if holds(cards & rules.penalties, QUEEN_OF_SPADES):
        if len(trick.cards) == rules.players:
            news = tr("{name} takes the queen!", name=name(table, trick.winner))
        else:
            news = tr("The queen has fallen!")
        remarks.append(f"👑 **{news}**")
    return [" ".join(remarks)] if remarks else []


def shot(table: Overview, public: PublicView) -> list[str]:
    if not public.shooters:
        return []
    rules, mode = public.rules, MODES[public.rules.mode]
    points, shooters = rules.penalty_points, [name(table, seat) for seat in public.shooters]
    if rules.for_round.moon_subtracts:
        effect = plural("{n} point off their total", "{n} points off their total", points)
    elif rules.teams:
        effect = plural("{n} point to the other team", "{n} points to the other team", points)
    else:
        effect = plural("{n} point to everyone else", "{n} points to everyone else", points)
    return [f"{mode.icon} **{mode.shot_by(listed(shooters), len(shooters))}** {effect}"]


def previous_round(table: Overview) -> list[str]:
    """How the last round went, once the next has been dealt."""
    if not table.finished_rounds or not table.round or table.round.is_over:
        return []
    last = table.finished_rounds[-1]
    points = (f"{name(table, s)}\u00a0{figure(p, '+')}" for s, p in enumerate(last.points))
    return [
        *shot(table, last),
        small(tr("Round {number}: {points}", number=last.number, points=" · ".join(points))),
    ]


def wishes(table: Overview) -> list[str]:
    """What people are waiting for the others to agree to."""
    lines = []
    if asking := [name(table, chair.seat) for chair in table.chairs if chair.wants_to_stop]:
        lines.append(
            plural(
                "✋ {names} asked to stop the game.",
                "✋ {names} asked to stop the game.",
                len(asking),
                names=listed(asking),
            )
        )
    if asking := [name(table, chair.seat) for chair in table.chairs if chair.wants_to_pause]:
        lines.append(
            plural(
                "⏸️ {names} asked for a pause.",
                "⏸️ {names} asked for a pause.",
                len(asking),
                names=listed(asking),
            )
        )
    if request := table.request:
        lines.append(f"🚪 {_seat_request(table, player_name(request.player), request.seat)}")
    return lines


def _seat_request(table: Overview, asker: str, seat: Seat) -> str:
    who = {"name": asker, "holder": name(table, seat)}
    if not table.latecomers_are_guests:
        return tr("{name} asks for {holder}'s seat.", **who)
    if table.setup.stakes is not Stakes.RANKED:
        return tr("{name} asks for {holder}'s seat as a guest.", **who)
    return tr(
        "{name} asks for {holder}'s seat as a guest, and then this game can raise nobody's rating.",
        **who,
    )


def paused(table: Overview) -> str:
    awaited = [name(table, c.seat) for c in table.chairs if c.presence is Presence.ON_BREAK]
    if not awaited:
        return tr("⏸️ **Paused:** everyone is away.")
    return tr("⏸️ **Paused** for {names}.", names=listed(awaited))

"""Lines about a table that the board, the hand and the result share."""

from collections.abc import Container

from bot.engine.cards import QUEEN_OF_SPADES, holds, set_of
from bot.engine.laws import NOBODY, SEATS, Seat, face_points
from bot.engine.rules import Direction, Mode
from bot.engine.views import PublicView, Trick
from bot.store.players import Player
from bot.store.tables import Kind
from bot.tables.state import Presence
from bot.tables.views import Overview
from bot.ui.faces import Faces
from bot.ui.screens.rules import MODE_NAMES
from bot.ui.words import as_text, count, minus, small

AI_NAMES = ("Magpie", "Otter", "Heron", "Fox")
COMPASS = "NESW"
"""Each seat's letter, for tables and charts, where a name would not fit."""

PASSES = {
    Direction.LEFT: "pass left",
    Direction.RIGHT: "pass right",
    Direction.ACROSS: "pass across",
    Direction.HOLD: "no pass",
    Direction.SCATTER: "scatter pass",
}
_ABSENCES = {Presence.AWAY: " · away", Presence.LEFT: " · left"}


def player_name(player: Player) -> str:
    return as_text(player.name or "A former player")


def name(table: Overview, seat: Seat) -> str:
    player = table.chairs[seat].player
    return player_name(player) if player else AI_NAMES[seat]


def full_name(table: Overview, seat: Seat) -> str:
    chair = table.chairs[seat]
    note = _ABSENCES.get(chair.presence, "") if chair.player else f" 🤖 {table.setup.level}"
    return f"**{name(table, seat)}**{note}"


def title(table: Overview) -> str:
    if table.setup.day:
        return f"Daily Hearts {table.setup.day}"
    return MODE_NAMES[table.setup.rules.mode]


def standing(table: Overview) -> str:
    """What the game counts for."""
    if table.setup.kind is not Kind.GAME:
        return "Practice, not counted" if table.setup.kind is Kind.PRACTICE else "Not rated"
    if not table.setup.guild_id:
        return "Counts only in your own stats"
    if table.ranked:
        return "Ranked"
    return "Unranked: it has paused" if table.setup.ranked else "Unranked: not this server's rules"


def round_heading(public: PublicView) -> str:
    rules = public.rules
    of = f" of {rules.rounds}" if rules.rounds else ""
    return f"Round {public.number}{of} · {PASSES[public.direction]}"


def scores(table: Overview, public: PublicView, marked: Container[Seat] = ()) -> list[str]:
    """A line for each seat: its total before this round, and its points in it."""
    points = public.points
    return [
        f"`{COMPASS[seat]}` {full_name(table, seat)} · {minus(public.scores[seat])}"
        + (f" **({minus(points[seat], '+')})**" if points[seat] else "")
        + (" ◂" if seat in marked else "")
        for seat in SEATS
    ]


def who_played(table: Overview, trick: Trick) -> str:
    return " → ".join(name(table, seat) for seat, _ in trick.plays)


def who_took(table: Overview, public: PublicView, trick: Trick) -> str:
    points = face_points(public.rules.laws, set_of(trick.cards))
    return f"{name(table, trick.winner)} took {count(points, 'point') if points else 'it'}"


def last_trick(table: Overview, public: PublicView, faces: Faces) -> list[str]:
    """The last finished trick, large."""
    trick = public.tricks[-1]
    return [
        f"## {faces.several(trick.cards)}",
        small(f"{who_played(table, trick)} · **{who_took(table, public, trick)}**"),
    ]


def moments(table: Overview, public: PublicView, tricks: tuple[Trick, ...]) -> list[str]:
    """What is worth a remark in the last of these tricks."""
    laws, latest = public.rules.laws, tricks[-1]
    cards = set_of(latest.cards)
    remarks = []
    earlier = set_of(card for trick in tricks[:-1] for card in trick.cards)
    if cards & laws.breakers and not earlier & laws.breakers:
        remarks.append("💔 **Hearts are broken.**")
    if holds(cards & laws.penalties, QUEEN_OF_SPADES):
        taken = len(latest.cards) == 4
        who = f"{name(table, latest.winner)} takes the queen!" if taken else "The queen is out!"
        remarks.append(f"👑 **{who}**")
    return [" ".join(remarks)] if remarks else []


def shot(table: Overview, public: PublicView) -> list[str]:
    if public.shooter == NOBODY:
        return []
    laws = public.rules.laws
    icon, what = ("🌙", "Moon") if public.rules.mode is Mode.CLASSIC else ("☀️", "Sun")
    effect = "off their total" if laws.shot_subtracts else "to everyone else"
    return [
        f"### {icon} {name(table, public.shooter)} shot the {what}!",
        small(f"{laws.shot_points} points {effect}"),
    ]


def previous_round(table: Overview) -> list[str]:
    """How the last round went, while the new one is just opening."""
    if not table.finished_rounds or not table.round or table.round.tricks:
        return []
    last = table.finished_rounds[-1]
    points = " · ".join(f"{name(table, s)} {minus(last.points[s], '+')}" for s in SEATS)
    return [*shot(table, last), small(f"Round {last.number}: {points}")]

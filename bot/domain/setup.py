"""What a table is told when it opens. Whoever opens it fills this in; the table only obeys."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.engine.rules import STANDARD, Mode, Rules
from bot.engine.seats import Seat
from bot.levels import Aim, Level

SHORTEST_CLOCK = 15
LONGEST_LIVE_CLOCK = 60 * 60
LONGEST_CLOCK = 3 * 24 * 60 * 60


class Stakes(StrEnum):
    RANKED = "ranked"
    UNRANKED = "unranked"
    """It counts for games and wins, but moves no rating."""
    PRACTICE = "practice"
    CONTEST = "contest"
    """Its score is compared with others' on the same deals."""

    @property
    def are_counted(self) -> bool:
        return self in (Stakes.RANKED, Stakes.UNRANKED)


class Place(NamedTuple):
    """Where a table is. A private one is nowhere."""

    guild_id: int | None = None
    """Whose boards it counts for: a server, or a group DM standing in for one."""
    channel_id: int | None = None
    has_bot: bool = True
    """Where the bot is no member, it can only answer."""


class ClockPolicy(NamedTuple):
    turn_seconds: float = 90
    """For a move, when several people play."""
    game_seconds: float | None = None
    """For the whole game, from its opening."""
    absence_forfeits: bool = True

    @property
    def is_slow(self) -> bool:
        return self.turn_seconds > LONGEST_LIVE_CLOCK


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    level: Level
    stakes: Stakes = Stakes.UNRANKED
    place: Place = field(default_factory=Place)
    clock: ClockPolicy = field(default_factory=ClockPolicy)
    aim: Aim = Aim.WIN
    deals: str | None = None
    """Tables that name the same series get the same cards. With None, each round is shuffled."""
    seating: tuple[Seat, ...] = ()
    """The humans' seats, in the order that they joined. If empty, seats are drawn."""
    embargo: float = 0
    """Until this time, and while anyone is playing the same deals, no hand is revealed."""
    follows: int | None = None
    """The table whose game this one plays again."""
    language: str | None = None
    """For what is said about it in public."""

    @property
    def holds_channel(self) -> bool:
        """When it opens. A slow game would keep a channel for days."""
        return self.place.channel_id is not None and not self.clock.is_slow


class ServerDefaults(NamedTuple):
    mode: Mode = Mode.CLASSIC
    level: Level = Level.NORMAL
    turn_seconds: float | None = None
    """None follows the host's setting."""
    rules: dict[Mode, Rules] = STANDARD
    language: str | None = None
    """For public messages. None leaves each to whoever opens it."""

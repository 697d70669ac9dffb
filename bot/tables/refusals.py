"""Why a table says no. Whoever shows the table puts these into words."""

from dataclasses import dataclass

from bot.errors import Refusal


class NoSuchTable(Refusal):
    pass


class UnreadableTable(Refusal):
    pass


@dataclass
class ChannelHeld(Refusal):
    table_id: int


@dataclass
class TooManyTables(Refusal):
    limit: int


class TableClosed(Refusal):
    """It has ended, before the deal or after."""


class NotDealtYet(Refusal):
    pass


class AlreadyStarted(Refusal):
    pass


class AlreadySeated(Refusal):
    pass


class NotInLobby(Refusal):
    pass


class NotTheOpener(Refusal):
    pass


@dataclass
class TooFewSeats(Refusal):
    seated: int


class TeamIsFull(Refusal):
    pass


class NotSeated(Refusal):
    pass


class MoveNotAllowed(Refusal):
    pass


class NothingToUndo(Refusal):
    pass


class WouldForfeit(Refusal):
    """Stopping now is last place, and the player has not accepted that."""


class GuestHasNoVote(Refusal):
    pass


class NoSeatToTake(Refusal):
    pass


class SatHereBefore(Refusal):
    pass


class SeatAlreadyAskedFor(Refusal):
    pass


class RequestLapsed(Refusal):
    pass


class DidNotPlay(Refusal):
    pass


class StillRunning(Refusal):
    pass


@dataclass
class Embargoed(Refusal):
    until: float | None
    """None if that time is past, but someone is still playing the same deals."""

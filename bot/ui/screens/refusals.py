"""Each refusal in words: why not, and what to do instead."""

from dataclasses import dataclass

from bot import coach
from bot.contests.contests import AlreadyTried, ContestClosed
from bot.contests.tournaments import NoSuchTournament, TooManyTournaments
from bot.errors import Refusal
from bot.tables import refusals
from bot.ui.buttons import UnknownButton
from bot.ui.translation import Phrase, later, plural, sentences, tr
from bot.ui.words import moment


@dataclass
class Declined(Refusal):
    """One of the interface's own, which needs no more than its words."""

    words: str


class NoTable(Declined):
    """What the person lacks is a table."""


_WORDS: dict[type[Refusal], Phrase] = {
    UnknownButton: later("I don't know that button. Run the command again for fresh ones."),
    refusals.NoSuchTable: later("That table does not exist."),
    refusals.UnreadableTable: later("That table's record cannot be read."),
    refusals.ChannelHeld: later("That channel already has a table."),
    refusals.TableClosed: later("That game is over."),
    refusals.NotDealtYet: later("The cards are not dealt yet. Press **Start** on the board."),
    refusals.AlreadyStarted: later("That game has started. **Take a seat** asks for a free one."),
    refusals.AlreadySeated: later("You already have a seat here."),
    refusals.NotInLobby: later("You have no seat here. Press **Join** to take one."),
    refusals.NotTheOpener: later(
        "Only whoever opened the table can. **Leave** gives up your seat."
    ),
    refusals.TeamIsFull: later("The other team is full."),
    refusals.NotSeated: later("You have no seat at that table."),
    refusals.MoveNotAllowed: later("The rules do not allow that now. Press **Refresh**."),
    refusals.NothingToUndo: later(
        "There is nothing to undo. It is for practice games played alone."
    ),
    refusals.WouldForfeit: later(
        "You are the only player now. `/hearts stop` says what stopping costs."
    ),
    refusals.GuestHasNoVote: later(
        "A guest cannot stop or pause. `/hearts leave` costs you nothing."
    ),
    refusals.NoSeatToTake: later("Every seat at that table is taken."),
    refusals.SatHereBefore: later("You have left this game, and nobody sits twice in one."),
    refusals.SeatAlreadyAskedFor: later(
        "Someone is already asking for a seat. Ask again once the players have answered."
    ),
    refusals.RequestLapsed: later(
        "That question has changed, or been answered. Press **Refresh**."
    ),
    refusals.DidNotPlay: later(
        "That is only for those who played. `/hearts history` has your games."
    ),
    refusals.StillRunning: later("That game is still running. Ask again when it is over."),
    coach.NotPractice: later("Hints are for practice games: `/hearts start practice:True`."),
    coach.NotOnTurn: later("It is not your turn. Ask again when it is."),
    coach.StillWorking: later("I am still working on your last request. One moment."),
    coach.NoSuchDecision: later("You made no such choice in that game. Press **Review** again."),
    AlreadyTried: later("You have had your one try at these deals."),
    ContestClosed: later("That has closed. `/hearts tournament` opens another."),
    NoSuchTournament: later("This server has no such tournament. `/hearts tournament` opens one."),
}
_FOR_WANT_OF_A_TABLE = (
    NoTable,
    refusals.NoSuchTable,
    refusals.UnreadableTable,
    refusals.ChannelHeld,
    refusals.TableClosed,
    refusals.NotSeated,
    refusals.NoSeatToTake,
)


def wants_a_table(refusal: Refusal) -> bool:
    """Then its words are followed by a way to open one that would work where the person is."""
    return isinstance(refusal, _FOR_WANT_OF_A_TABLE)


def explain(refusal: Refusal) -> str:
    match refusal:
        case Declined(words):
            return words
        case refusals.TooManyTables(limit):
            return sentences(
                plural(
                    "You are at {n} table, which is the limit.",
                    "You are at {n} tables, which is the limit.",
                    limit,
                ),
                tr("Finish one, or `/hearts leave` it, first."),
            )
        case TooManyTournaments(limit):
            return sentences(
                plural(
                    "This server has {n} tournament open, which is the limit.",
                    "This server has {n} tournaments open, which is the limit.",
                    limit,
                ),
                tr("Wait for one to close, or ask a moderator to press **End** on it."),
            )
        case refusals.TooFewSeats(seated):
            return plural(
                "**Table** must have a seat for the {n} player here.",
                "**Table** must have a seat for each of the {n} players here.",
                seated,
            )
        case refusals.Embargoed(until) if until:
            return tr(
                "Others are still playing these cards. The review and records open {in_a_while}.",
                in_a_while=moment(until),
            )
        case refusals.Embargoed():
            return tr(
                "Others are still playing these cards. The review and records open when the last of"
                " them has finished."
            )
    return str(_WORDS[type(refusal)])

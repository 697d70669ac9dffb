"""Each refusal in words: why not, and what to do instead."""

from dataclasses import dataclass

from bot import coach
from bot.contests.contests import AlreadyTried, ContestClosed
from bot.contests.tournaments import NoSuchTournament, TooManyTournaments
from bot.errors import Refusal
from bot.tables import refusals
from bot.ui.buttons import UnknownButton
from bot.ui.words import count, moment

TO_START = "{to_start}"
"""Stands for a way to open a table that would work for this person, where they are."""


@dataclass
class Declined(Refusal):
    """One of the interface's own, which needs no more than its words."""

    words: str


_WORDS: dict[type[Refusal], str] = {
    UnknownButton: "I don't know that button. Run the command again for fresh ones.",
    refusals.NoSuchTable: f"That table does not exist. {TO_START}",
    refusals.UnreadableTable: f"That table's record cannot be read. {TO_START}",
    refusals.ChannelHeld: f"That channel already has a table. {TO_START}",
    refusals.TableClosed: f"That game is over. {TO_START}",
    refusals.NotDealtYet: "The cards are not dealt yet. Press **Start** on the board.",
    refusals.AlreadyStarted: "That game has started. **Take a seat** asks for a free one.",
    refusals.AlreadySeated: "You already have a seat here.",
    refusals.NotInLobby: "You have no seat here. Press **Join** to take one.",
    refusals.NotTheOpener: "Only whoever opened the table can. **Leave** gives up your seat.",
    refusals.TeamIsFull: "The other team is full.",
    refusals.NotSeated: f"You have no seat at that table. {TO_START}",
    refusals.MoveNotAllowed: "The rules do not allow that now. Press **Refresh**.",
    refusals.NothingToUndo: "There is nothing to undo. It is for practice games played alone.",
    refusals.WouldForfeit: "You are the only player now. `/hearts stop` says what stopping costs.",
    refusals.GuestHasNoVote: "A guest cannot stop or pause. `/hearts leave` costs you nothing.",
    refusals.NoSeatToTake: f"Every seat at that table is taken. {TO_START}",
    refusals.SatHereBefore: "You have left this game, and nobody sits twice in one.",
    refusals.SeatAlreadyAskedFor: (
        "Someone is already asking for a seat. Ask again once the players have answered."
    ),
    refusals.RequestLapsed: "That question has changed, or been answered. Press **Refresh**.",
    refusals.DidNotPlay: "That is only for those who played. `/hearts history` has your games.",
    refusals.StillRunning: "That game is still running. Ask again when it is over.",
    coach.NotPractice: "Hints are for practice games: `/hearts start practice:True`.",
    coach.NotOnTurn: "It is not your turn. Ask again when it is.",
    coach.StillWorking: "I am still working on your last request. One moment.",
    AlreadyTried: "You have had your one try at these deals.",
    ContestClosed: "That has closed. `/hearts tournament` opens another.",
    NoSuchTournament: "This server has no such tournament. `/hearts tournament` opens one.",
}


def explain(refusal: Refusal) -> str:
    match refusal:
        case Declined(words):
            return words
        case refusals.TooManyTables(limit):
            return (
                f"You are at {limit} tables, which is the limit."
                " Finish one, or `/hearts leave` it, first."
            )
        case TooManyTournaments(limit):
            return (
                f"This server has {limit} tournaments open, which is the limit."
                " Wait for one to close, or ask a moderator to press **End** on it."
            )
        case refusals.TooFewSeats(seated):
            return f"**Table** must have a seat for each of the {count(seated, 'player')} here."
        case refusals.Embargoed(until):
            when = moment(until) if until else "when the last of them has finished"
            return f"Others are still playing these cards. The review and records open {when}."
    return _WORDS[type(refusal)]

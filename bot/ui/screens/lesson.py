"""A guided round on a fixed deal. It keeps no state: each button says which step it is from."""

from functools import cache
from typing import NamedTuple

from discord import ButtonStyle

from bot.ai import beginner
from bot.domain.people import Player
from bot.domain.setup import Setup
from bot.engine.cards import Card, CardSet, card, cards, holds, label, read_cards, set_of
from bot.engine.round import Move, Round
from bot.engine.rules import PASS_SIZE, Direction, Rules
from bot.engine.views import SeatView
from bot.levels import Level
from bot.tables.chairs import Chair, Presence
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import GOLD, Component, Screen, button, divider, panel, text
from bot.ui.screens import table as lines
from bot.ui.screens.hand import card_rows, duty
from bot.ui.screens.names import name
from bot.ui.translation import Phrase, later, sentences, tr
from bot.ui.words import n_points, small

YOU = 0


class Step(NamedTuple):
    right: Card
    says: Phrase
    otherwise: Phrase | None
    """Why a different legal card is not as good."""
    then: str = ""
    """What the others play before the next step."""


_DEALT = (
    "5C KC 3D 9D QD 4S 8S KS AS 2H 6H TH AH",
    "2C 3C 7C 9C JC 2D 5D 6D TD 2S 6S 4H 5H",
    "4C 8C QC AC 4D JD AD 3S 7S TS 7H QH KH",
    "6C TC 7D 8D KD 5S 9S JS QS 3H 8H 9H JH",
)
_OTHERS_PASS = {1: "3C 5D 2S", 2: "4C 4D 3S", 3: "7D QS 9H"}

STEPS = (
    Step(
        card("AS"),
        later(
            "**The lowest score wins.** Each heart that you take costs 1 point, and the queen of"
            " spades 13. High cards take things, so a round begins with passing three of them to a"
            " neighbour."
        ),
        later("That is not your most dangerous card. The ace of spades could catch the queen."),
    ),
    Step(
        card("KS"),
        later("The king of spades is above the queen too, so it could catch her."),
        later("That card could go, but the king of spades risks 13 points."),
    ),
    Step(
        card("AH"),
        later("The ace of hearts would take a pile of hearts."),
        later(
            "That card could go, but nothing beats the ace of hearts, so it is sure to cost you."
        ),
        then="2C 8C TC",
    ),
    Step(
        card("KC"),
        later(
            "Fox has passed you the queen of spades, so take care. Everyone plays one card, and"
            " that is a **trick**. You must **follow suit**: play the suit of the first card if"
            " you can. No points may fall on the first trick, so it is a safe time to spend a high"
            " card."
        ),
        later("That works, but it leaves you the king, which may take points later."),
    ),
    Step(
        card("3D"),
        later(
            "The highest card of the suit led takes the trick. That was yours, and it cost"
            " nothing. Now you **lead**, which means that you play first. A low card lets someone"
            " else take it."
        ),
        later("A higher card might take the trick, and a spade might draw out your own queen."),
        then="TD AD KD QC 6C",
    ),
    Step(
        card("5C"),
        later(
            "Heron leads clubs, and you have one left. Once it is gone, you are free to throw"
            " anything on a club."
        ),
        None,
        then="JC AC 4C",
    ),
    Step(
        card("QS"),
        later(
            "Clubs again, and you have none, so you may play any card. Another suit can never"
            " take the trick, so this is the moment to lose the queen."
        ),
        later(
            "That is safe too, but you would still hold 13 points, and may not get another chance."
        ),
        then="9C JD 8D",
    ),
    Step(
        card("9D"),
        later(
            "Heron has the queen's 13 points. Now **duck**: play your highest card that still"
            " loses."
        ),
        later(
            "The queen of diamonds would take the trick, and a low card is worth keeping for later."
        ),
        then="6D KH JH",
    ),
    Step(
        card("2H"),
        later(
            "Hearts may be led now that points have been played: they are **broken**. But Heron"
            " has every point so far, and whoever takes them all **shoots the moon**: 0 for them,"
            " and 26 for everyone else. You cannot beat a king, so save your high hearts."
        ),
        later("You may need a high heart to take a trick from Heron. Spend the lowest."),
        then="4H 7H 3H",
    ),
    Step(
        card("TH"),
        later(
            "Heron still has every point, and has led a low heart. Taking this trick costs you 4"
            " points, where a moon would cost you 26."
        ),
        later("Your highest heart is the surest way to take this trick from Heron."),
        then="5H",
    ),
)

_RULES = Rules()
_CHAIRS = (Chair(YOU, Player(0, 1, "Learner"), Presence.PRESENT), *map(Chair, _RULES.seats[1:]))
_TABLE = Overview(0, Setup(_RULES, Level.EASY), holds_channel=False, chairs=_CHAIRS)


def lesson(number: int, faces: Faces, wrong: Card | None = None) -> Screen:
    """The step with this index; after the last, how the round came out."""
    if number == len(STEPS):
        return _ending()
    step, view = STEPS[number], _positions()[number].view(YOU)
    public, hand = view.public, view.hand & ~set_of(earlier.right for earlier in STEPS[:number])
    recalled = (
        lines.recalled(_TABLE, public, len(public.tricks), faces, YOU) if public.tricks else None
    )
    right = f"`{label(step.right)}`"
    ask = (
        tr("Press {card} to pass it.", card=right)
        if public.is_passing
        else tr("Press {card} to play it.", card=right)
    )
    return Screen(
        panel(
            text(
                small(
                    tr("Learn Hearts · step {number} of {last}", number=number + 1, last=len(STEPS))
                ),
                *(
                    []
                    if public.is_passing
                    else lines.seats(_TABLE, public, public.trick, faces, YOU)
                ),
                recalled,
            ),
            divider(),
            text(str(step.says) if wrong is None else _why_not(step, view, wrong), f"**{ask}**"),
            *_buttons(number, hand),
            colour=GOLD,
        )
    )


def _buttons(number: int, hand: CardSet) -> list[Component]:
    def of(one: Card) -> Component:
        style = ButtonStyle.primary if one == STEPS[number].right else ButtonStyle.secondary
        return button(label(one), Press(Action.LEARN_CARD, numbers=(number, one)), style)

    return card_rows(hand, of)


def _why_not(step: Step, view: SeatView, wrong: Card) -> str:
    pressed = f"`{label(wrong)}`"
    if holds(view.legal, wrong):
        return sentences(tr("Not the {card}.", card=pressed), step.otherwise)
    return sentences(tr("The rules do not allow the {card} now.", card=pressed), duty(view))


def _ending() -> Screen:
    points = _positions()[-1].public.points
    scores = (
        f"**{tr('You') if seat == YOU else name(_TABLE, seat)}** · {n_points(points[seat])}"
        for seat in sorted(_RULES.seats, key=points.__getitem__)
    )
    return Screen(
        panel(
            text(
                f"## {tr('You stopped the moon')}",
                tr("I have played out the rest of the round:"),
                *scores,
            ),
            text(
                tr(
                    "That is all of Hearts. A game is rounds like this one, until someone has 100"
                    " points. For one with hints and undo, use `/hearts start practice:True`."
                )
            ),
        )
    )


@cache
def _positions() -> list[Round]:
    """Before each step, and then the finished round. The engine checks every move of it."""
    round_ = Round.deal(_RULES, tuple(map(cards, _DEALT)), Direction.LEFT)
    for seat, passed in _OTHERS_PASS.items():
        round_ = round_.after(Move(seat, read_cards(passed)))
    positions, chosen = [], []
    for step in STEPS:
        positions.append(round_)
        chosen.append(step.right)
        if not round_.public.is_passing or len(chosen) == PASS_SIZE:
            round_, chosen = round_.after(Move(YOU, tuple(chosen))), []
        for played in read_cards(step.then):
            round_ = round_.after(Move(round_.public.to_move[0], (played,)))
    while to_move := round_.public.to_move:
        round_ = round_.after(Move(to_move[0], beginner.choose(round_.view(to_move[0]))))
    return [*positions, round_]

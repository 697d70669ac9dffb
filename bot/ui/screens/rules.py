"""The rules in plain words."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from bot.engine.cards import DECK, each, label
from bot.engine.rules import Mode, Moon, Passing, Rules
from bot.ui.layout import Screen, divider, panel, text
from bot.ui.words import count, listed


class ModeWords(NamedTuple):
    name: str
    costs: str
    shot: str
    icon: str
    tip: str


MODES = {
    Mode.CLASSIC: ModeWords(
        "Hearts",
        "Each heart costs 1 point, and the queen of spades 13.",
        *("Moon", "🌙"),
        "With fewer than four spades, pass the ace, king and queen of spades.",
    ),
    Mode.PLUS: ModeWords(
        "Hearts Plus",
        "Each heart costs its rank: 2 to 10, J 11, Q 12, K 13, A 14. No other card costs.",
        *("Sun", "☀️"),
        "Pass your high hearts: one ace costs as much as the 2, 3, 4 and 5.",
    ),
}


class RuleWords(NamedTuple):
    option: str
    """Describes the option of a command."""
    in_force: Callable[[Any], str]
    """Says what a value means."""


_PASSING = {
    Passing.CYCLE: "Pass three cards, to someone else each round; some rounds have no pass",
    Passing.SCATTER: "Pass three cards, left, across and right, and you say who gets which",
    Passing.NONE: "No cards are passed",
}

RULE_WORDS = {
    "target": RuleWords(
        "End when a total reaches this", lambda n: f"The game ends when a total reaches {n}"
    ),
    "rounds": RuleWords(
        "End after this many rounds", lambda n: f"The game ends after {count(n, 'round')}"
    ),
    "players": RuleWords("How many seats the table has", lambda n: f"The table has {n} seats"),
    "teams": RuleWords(
        "Two against two, with four players",
        lambda _: "Partners sit opposite each other, and pool their tricks",
    ),
    "passing": RuleWords(
        "cycle: left, right, across, hold. scatter: one card each way", _PASSING.__getitem__
    ),
    "queen_breaks_hearts": RuleWords(
        "Whether the queen of spades breaks hearts",
        lambda on: f"The `Q♠` {'breaks' if on else 'does not break'} hearts",
    ),
    "first_trick_points": RuleWords(
        "Whether penalty cards may be played on the first trick",
        lambda _: "Penalty cards may be played on the first trick",
    ),
    "jack_of_diamonds": RuleWords(
        "Whether the jack of diamonds scores -10",
        lambda _: "The `J♦` scores −10 for whoever takes it",
    ),
    "moon": RuleWords(
        "Whether shooting adds points to the others or subtracts them from you",
        lambda _: "Shooting takes the points off your total, instead of adding to the others'",
    ),
}


def house_rules(rules: Rules, but: Container[str] = ()) -> list[str]:
    """A line for each way in which these rules differ from the mode's standard ones."""
    differing = ((name, value) for name, value in rules.house_rules.items() if name not in but)
    return [f"- {RULE_WORDS[name].in_force(value)}" for name, value in differing]


def length(rules: Rules) -> str:
    ends = [f"to {rules.target}"] if rules.target else []
    ends += [count(rules.rounds, "round")] if rules.rounds else []
    return " or ".join(ends)


def the_aim(rules: Rules) -> str:
    return f"🎓 **The lowest total wins.** {MODES[rules.mode].costs}"


def how_to_play(rules: Rules) -> Screen:
    mode, points = MODES[rules.mode], rules.penalty_points
    others = "the other team" if rules.teams else "everyone else"
    shot = f"−{points}" if rules.moon is Moon.SUBTRACT else f"0 and {others} {points}"
    breakers = "a heart or the `Q♠`" if rules.queen_breaks_hearts else "a heart"
    left_out = [f"`{label(card)}`" for card in each(DECK & ~rules.deck)]
    steps = [
        f"Everyone gets {rules.hand_size} cards"
        + (f"; the deck has no {listed(left_out)}" if left_out else "")
        + f". {_PASSING[rules.passing]}.",
        f"A **trick** is one card from each player. The `{label(rules.opening_card)}` **leads**"
        " the first, which means that it is played first.",
        "**Follow suit**: play the suit that was led if you can, and otherwise any card"
        + ("." if rules.first_trick_points else ", but none that costs points on the first trick."),
        "The highest card of the suit led takes the trick, with its points, and leads the next.",
        f"Hearts cannot be led until they are **broken**, by {breakers} being played,"
        " unless you hold nothing else.",
        f"Take *every* card that costs points to **shoot the {mode.shot}**: you score {shot}.",
    ]
    differences = house_rules(rules)
    return Screen(
        panel(
            text(
                f"## How to play {mode.name}",
                f"**The lowest total wins.** {mode.costs} You play {length(rules)}.",
                *(f"{number}. {step}" for number, step in enumerate(steps, 1)),
            ),
            text("### House rules here", *differences) if differences else None,
            divider(),
            text(
                "### Tips",
                f"- {mode.tip}",
                "- Pass away a short club or diamond suit, so that you can discard on it.",
                "- Duck: play your highest card that still loses the trick.",
                "- When you cannot follow suit, dump your costliest card.",
                "- If one player is taking every point, take one yourself to stop them shooting.",
            ),
        )
    )

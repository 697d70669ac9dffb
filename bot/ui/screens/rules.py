"""The rules in plain words."""

from collections.abc import Callable
from typing import Any

from bot.engine.rules import Mode, Moon, Passing, Rules
from bot.ui.layout import Screen, divider, panel, text
from bot.ui.words import count

MODE_NAMES = {Mode.CLASSIC: "Hearts", Mode.PLUS: "Hearts Plus"}

_PASSING = {
    Passing.CYCLE: "Pass three cards left, then right, then across; every fourth round, none",
    Passing.SCATTER: "Pass one card to each opponent, and you say who gets which",
    Passing.NONE: "No cards are passed",
}

_HOUSE_RULES: dict[str, Callable[[Any], str]] = {
    "target": lambda total: f"The game ends when a total reaches {total}",
    "rounds": lambda rounds: f"The game ends after {count(rounds, 'round')}",
    "passing": _PASSING.__getitem__,
    "queen_breaks_hearts": lambda on: f"The `Q♠` {'breaks' if on else 'does not break'} hearts",
    "first_trick_points": lambda _: "Penalty cards may be played on the first trick",
    "jack_of_diamonds": lambda _: "The `J♦` scores −10 for whoever takes it",
    "moon": lambda _: "Shooting takes the points off your total, instead of adding to the others'",
}


def house_rules(rules: Rules) -> list[str]:
    """A line for each way in which these rules differ from the mode's standard ones."""
    return [f"- {_HOUSE_RULES[name](value)}" for name, value in rules.house_rules.items()]


def length(rules: Rules) -> str:
    ends = [f"to {rules.target}"] if rules.target else []
    ends += [count(rules.rounds, "round")] if rules.rounds else []
    return " or ".join(ends)


def how_to_play(rules: Rules) -> Screen:
    classic, laws = rules.mode is Mode.CLASSIC, rules.laws
    costs = (
        "Each heart costs 1 point, and the `Q♠` 13."
        if classic
        else "Each heart costs its rank: 2 to 10, J 11, Q 12, K 13, A 14. The `Q♠` costs nothing."
    )
    shot = (
        f"you score −{laws.shot_points}"
        if rules.moon is Moon.SUBTRACT
        else f"you score 0 and everyone else {laws.shot_points}"
    )
    breakers = "a heart or the `Q♠`" if rules.queen_breaks_hearts else "a heart"
    steps = [
        f"{_PASSING[rules.passing]}.",
        "The `2♣` leads. Follow suit if you can; otherwise play any card"
        + ("." if rules.first_trick_points else ", but no penalty card on the first trick."),
        "The highest card of the suit led takes the trick, and leads next.",
        f"Hearts cannot be led until {breakers} has been played, unless you hold nothing else.",
        f"Take *every* penalty card to **shoot the {'Moon' if classic else 'Sun'}**: {shot}.",
    ]
    differences = house_rules(rules)
    return Screen(
        panel(
            text(
                f"## How to play {MODE_NAMES[rules.mode]}",
                f"**The lowest total wins.** {costs} You play {length(rules)}.",
                *(f"{number}. {step}" for number, step in enumerate(steps, 1)),
            ),
            text("### House rules here", *differences) if differences else None,
            divider(),
            text(
                "### Tips",
                "- With fewer than four spades, pass the ace, king and queen of spades."
                if classic
                else "- Pass your high hearts: one ace costs as much as the 2, 3, 4 and 5.",
                "- Pass away a short club or diamond suit, so that you can discard on it.",
                "- Duck: play your highest card that still loses the trick.",
                "- When you cannot follow suit, dump your costliest card.",
                "- If one player is taking every point, take one yourself to stop them shooting.",
            ),
        )
    )

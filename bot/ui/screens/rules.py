"""The rules in plain words."""

from collections.abc import Callable, Container, Iterator
from typing import Any, NamedTuple

from bot.engine.cards import DECK, each, label
from bot.engine.rules import Mode, Moon, Passing, Rules
from bot.ui.layout import Screen, divider, panel, text
from bot.ui.translation import Phrase, figure, later, listed, plural, sentences, tr
from bot.ui.words import n_rounds


class ModeWords(NamedTuple):
    name: Phrase
    costs: Phrase
    how_to_shoot: Phrase
    shot_by: Callable[[str, int], str]
    """Given the shooters' names, and how many they are."""
    icon: str
    tip: Phrase


MODES = {
    Mode.CLASSIC: ModeWords(
        later("Hearts"),
        later("Each heart costs 1 point, and the queen of spades 13."),
        later("Take *every* card that costs points to **shoot the Moon**."),
        lambda who, n: plural("{names} shot the Moon!", "{names} shot the Moon!", n, names=who),
        "🌙",
        later("With fewer than four spades, pass the ace, king and queen of spades."),
    ),
    Mode.PLUS: ModeWords(
        later("Hearts Plus"),
        later("Each heart costs its rank: 2 to 10, J 11, Q 12, K 13, A 14. No other card costs."),
        later("Take *every* card that costs points to **shoot the Sun**."),
        lambda who, n: plural("{names} shot the Sun!", "{names} shot the Sun!", n, names=who),
        "☀️",
        later("Pass your high hearts: one ace costs as much as the 2, 3, 4 and 5."),
    ),
}


class RuleWords(NamedTuple):
    option: Phrase
    """Describes the option of a command."""
    in_force: Callable[[Any], str]
    """Says what a value means."""


_PASSING = {
    Passing.CYCLE: later("Pass three cards, to someone else each round; some rounds have no pass."),
    Passing.SCATTER: later("Pass three cards, left, across and right, and you say who gets which."),
    Passing.NONE: later("No cards are passed."),
}

RULE_WORDS = {
    "target": RuleWords(
        later("End when a total reaches this"),
        lambda n: tr("The game ends when a total reaches {total}", total=n),
    ),
    "rounds": RuleWords(
        later("End after this many rounds"),
        lambda n: plural("The game ends after {n} round", "The game ends after {n} rounds", n),
    ),
    "players": RuleWords(
        later("How many seats the table has"),
        lambda n: plural("The table has {n} seat", "The table has {n} seats", n),
    ),
    "teams": RuleWords(
        later("Two against two, with four players"),
        lambda _: tr("Partners sit opposite each other, and pool their tricks"),
    ),
    "passing": RuleWords(
        later("cycle: left, right, across, hold. scatter: one card each way"),
        lambda passing: str(_PASSING[passing]).rstrip(".。"),
    ),
    "queen_breaks_hearts": RuleWords(
        later("Whether the queen of spades breaks hearts"),
        lambda on: tr("The `Q♠` breaks hearts") if on else tr("The `Q♠` does not break hearts"),
    ),
    "first_trick_points": RuleWords(
        later("Whether penalty cards may be played on the first trick"),
        lambda _: tr("Penalty cards may be played on the first trick"),
    ),
    "jack_of_diamonds": RuleWords(
        later("Whether the jack of diamonds scores -10"),
        lambda _: tr("The `J♦` scores −10 for whoever takes it"),
    ),
    "moon": RuleWords(
        later("Whether shooting adds points to the others or subtracts them from you"),
        lambda _: tr("Shooting takes the points off your total, instead of adding to the others'"),
    ),
}


def house_rules(rules: Rules, but: Container[str] = ()) -> list[str]:
    """A line for each way in which these rules differ from the mode's standard ones."""
    differing = ((name, value) for name, value in rules.house_rules.items() if name not in but)
    return [f"- {RULE_WORDS[name].in_force(value)}" for name, value in differing]


def length(rules: Rules) -> str:
    if not rules.rounds:
        return tr("to {total}", total=rules.target)
    if not rules.target:
        return n_rounds(rules.rounds)
    return plural(
        "to {total} or {n} round", "to {total} or {n} rounds", rules.rounds, total=rules.target
    )


def the_aim(rules: Rules) -> str:
    return f"🎓 {_what_costs(rules)}"


def how_to_play(rules: Rules) -> Screen:
    mode, differences = MODES[rules.mode], house_rules(rules)
    tips = (
        mode.tip,
        tr("Pass away a short club or diamond suit, so that you can discard on it."),
        tr("Duck: play your highest card that still loses the trick."),
        tr("When you cannot follow suit, dump your costliest card."),
        tr("If one player is taking every point, take one yourself to stop them shooting."),
    )
    return Screen(
        panel(
            text(
                "## " + tr("How to play {mode}", mode=mode.name),
                sentences(_what_costs(rules), _how_long(rules)),
                *(f"{number}. {step}" for number, step in enumerate(_steps(rules), 1)),
            ),
            text(f"### {tr('House rules here')}", *differences) if differences else None,
            divider(),
            text(f"### {tr('Tips')}", *(f"- {tip}" for tip in tips)),
        )
    )


def _what_costs(rules: Rules) -> str:
    return f"**{tr('The lowest total wins.')}** {MODES[rules.mode].costs}"


def _how_long(rules: Rules) -> str:
    if not rules.rounds:
        return tr("You play to {total}.", total=rules.target)
    if not rules.target:
        return plural("You play {n} round.", "You play {n} rounds.", rules.rounds)
    return plural(
        "You play to {total} or {n} round.",
        "You play to {total} or {n} rounds.",
        rules.rounds,
        total=rules.target,
    )


def _steps(rules: Rules) -> Iterator[str]:
    yield sentences(_the_deal(rules), _PASSING[rules.passing])
    yield tr(
        "A **trick** is one card from each player. The {card} **leads** the first, which means that"
        " it is played first.",
        card=f"`{label(rules.opening_card)}`",
    )
    if rules.first_trick_points:
        yield tr("**Follow suit**: play the suit that was led if you can, and otherwise any card.")
    else:
        yield tr(
            "**Follow suit**: play the suit that was led if you can, and otherwise any card, but"
            " none that costs points on the first trick."
        )
    yield tr(
        "The highest card of the suit led takes the trick, with its points, and leads the next."
    )
    if rules.queen_breaks_hearts:
        yield tr(
            "Hearts cannot be led until they are **broken**, by a heart or the `Q♠` being played,"
            " unless you hold nothing else."
        )
    else:
        yield tr(
            "Hearts cannot be led until they are **broken**, by a heart being played, unless you"
            " hold nothing else."
        )
    yield sentences(MODES[rules.mode].how_to_shoot, _score_for_shooting(rules))


def _the_deal(rules: Rules) -> str:
    if left_out := [f"`{label(card)}`" for card in each(DECK & ~rules.deck)]:
        return plural(
            "Everyone gets {n} card; the deck has no {cards}.",
            "Everyone gets {n} cards; the deck has no {cards}.",
            rules.hand_size,
            cards=listed(left_out),
        )
    return plural("Everyone gets {n} card.", "Everyone gets {n} cards.", rules.hand_size)


def _score_for_shooting(rules: Rules) -> str:
    if rules.moon is Moon.SUBTRACT:
        return tr("You score {points}.", points=figure(-rules.penalty_points))
    if rules.teams:
        return tr("You score 0 and the other team {points}.", points=rules.penalty_points)
    return tr("You score 0 and everyone else {points}.", points=rules.penalty_points)

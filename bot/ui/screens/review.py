"""A review: the points given away, the habit behind most of them, and the costliest mistakes."""

from functools import partial

from bot.ai.advice import Habit, Mistake, Review
from bot.engine.views import SeatView
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import Component, Screen, button, divider, notice, panel, rows, text
from bot.ui.screens import table as lines
from bot.ui.screens.names import name
from bot.ui.screens.reasons import why
from bot.ui.screens.replay import by_suit
from bot.ui.translation import figure, later, percent, tr
from bot.ui.words import small

BAR_LENGTH = 10
LEAST_WORTH_A_MENTION = 0.03
"""For a habit, as a share of a side's average points in a round."""

_HABITS = {
    Habit.PASSING: later("Your passes. Keep low spades, and pass what would win costly tricks."),
    Habit.LETTING_MOONS_THROUGH: later(
        "Helping someone who has every point. Take one point from them while it is cheap."
    ),
    Habit.KEEPING_THE_QUEEN: later("Keeping the queen. Play her when she cannot win the trick."),
    Habit.PLAYING_HIGH_SPADES: later(
        "High spades at the wrong time. Until the queen has gone, they can catch her."
    ),
    Habit.NOT_DUCKING: later("Playing too high when following suit. A lower card was safer."),
    Habit.KEEPING_HIGH_CARDS: later(
        "Keeping high cards. Lose them while it is safe, and save low ones for later."
    ),
    Habit.LEADING: later("Your leads. Lead what others must beat, in a suit that they still have."),
    Habit.DISCARDING: later(
        "Your discards. When you cannot follow suit, throw your most dangerous card."
    ),
}


def progress(table_id: int, share: float) -> Screen:
    """It has a button in case the bot is killed before it can say so."""
    done = round(share * BAR_LENGTH)
    bar = f"{'▰' * done}{'▱' * (BAR_LENGTH - done)} {percent(share)}"
    return notice(tr("Reviewing your game…") + f"\n{bar}", _once_more(table_id))


def interrupted(table_id: int) -> Screen:
    words = tr("I had to restart before the review was done. Try again in a moment.")
    return notice(words, _once_more(table_id))


def review(table: Overview, found: Review, faces: Faces) -> Screen:
    parts = []
    for mistake in found.mistakes:
        again = _try_again(table, mistake.reason.view)
        parts += [divider(), text(*_mistake(table, mistake, faces)), *rows([again])]
    ways_to_look = [
        button(tr("Replay"), Press(Action.REPLAY, table.id)),
        button(tr("All hands"), Press(Action.DEALS, table.id)),
        button(tr("Download"), Press(Action.RECORDS, table.id)),
        button(tr("Others"), Press(Action.OTHERS, table.id)) if table.setup.deals else None,
    ]
    return Screen(
        panel(
            text(f"## {tr('Review')}", *_verdict(table, found)),
            *parts,
            divider(),
            *rows(ways_to_look, width=2),
        )
    )


def _verdict(table: Overview, found: Review) -> list[str]:
    if found.given_away is None:
        return [tr("You chose no card in a finished round, so there is nothing to judge.")]
    verdict = [
        tr("You gave away **{decimal} points a round**.", decimal=figure(found.given_away, ".1f")),
        small(tr("Against the AI's choices, on what you could see, with the luck taken out.")),
    ]
    for habit, points in found.habits[:1]:
        if min(points, found.given_away) > LEAST_WORTH_A_MENTION * table.setup.rules.fair_share:
            verdict.append(tr("**What cost most:** {habit}", habit=_HABITS[habit]))
    return verdict if found.mistakes else [*verdict, tr("No single choice was clearly a mistake.")]


def _mistake(table: Overview, mistake: Mistake, faces: Faces) -> list[str | None]:
    view, better, chosen, _ = mistake.reason
    public, trick = view.public, view.public.trick
    choices = {"chosen": faces.several(chosen or ()), "better": faces.several(better)}
    when = tr("Round {number}, trick {trick}", number=public.number, trick=len(public.tricks) + 1)
    if public.is_passing:
        direction = lines.PASSES[public.direction]
        when = tr("Round {number}, {direction}", number=public.number, direction=direction)
        deed = tr("You passed {chosen}. Better: {better}", **choices)
    elif trick.cards:
        deed = tr("You played {chosen}. Better: {better}", **choices)
    else:
        deed = tr("You led {chosen}. Better: {better}", **choices)
    cost = tr("It cost about **{decimal} points**.", decimal=figure(mistake.points or 0, ".1f"))
    return [
        f"### {when}",
        tr("Hand: {cards}", cards=by_suit(view.hand)),
        tr("Trick: {plays}", plays=lines.plays(table, trick, faces)) if trick.cards else None,
        _standings(table, view),
        deed,
        why(mistake.reason, faces.several, partial(name, table)),
        cost if mistake.points else None,
    ]


def _standings(table: Overview, view: SeatView) -> str | None:
    """Who held points; and the totals too, if they could have ended the game."""
    public = view.public

    def listed(values: tuple[int, ...]) -> str:
        return " · ".join(
            f"{tr('you') if seat == view.seat else name(table, seat)}\u00a0{figure(value)}"
            for seat, value in enumerate(values)
            if value
        )

    if public.may_end_the_game and any(public.scores):
        totals = small(tr("Totals: {points}", points=listed(public.totals)))
    else:
        totals = None
    if public.is_passing:
        return totals
    taken = tr("Points so far: {points}", points=listed(public.points))
    taken = small(taken if any(public.points) else tr("Nobody had a point yet."))
    return f"{taken}\n{totals}" if totals else taken


def _try_again(table: Overview, view: SeatView) -> Component:
    press = Press(Action.TRY_AGAIN, table.id, numbers=(view.public.moment,))
    return button(tr("Try again"), press)


def _once_more(table_id: int) -> Component:
    return button(tr("Review"), Press(Action.REVIEW, table_id))

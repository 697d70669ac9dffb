"""Hints and reviews."""

from collections.abc import Sequence

from bot.ai.choices import Appraisal, Choice, Hint, Mistake, amounts_to_the_same
from bot.engine.cards import SUIT_SYMBOLS, CardSet, each, label, set_of, whole_suit
from bot.engine.round import Round
from bot.engine.rules import Direction
from bot.engine.views import SeatView
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import (
    Component,
    Screen,
    button,
    divider,
    notice,
    page_buttons,
    panel,
    rows,
    text,
)
from bot.ui.screens import table as lines
from bot.ui.translation import figure, percent, tr
from bot.ui.words import n_points, small

BAR_LENGTH = 10
CLEAR_ERRORS = 2


def hint(advice: Hint, faces: Faces) -> Screen:
    view, (best, *others) = advice.view, advice.appraisals
    cards = faces.several(best.choice)
    advised = (
        tr("Pass {cards}", cards=cards) if view.public.is_passing else tr("Play {card}", card=cards)
    )
    notes = []
    if view.public.direction is Direction.SCATTER and view.public.is_passing:
        notes.append(small(tr("In that order: left, across, right.")))
    if advice.for_the_standings:
        notes.append(
            tr("This is not the cheapest choice: **the standings outweigh the points** here.")
        )
    return Screen(
        panel(
            text(f"### 💡 {advised}", *notes),
            text(
                small(tr("Your expected points this round")),
                f"{_with_twins(view, best.choice, faces)} **{figure(best.points, '.1f')}**",
                *(f"{_with_twins(view, o.choice, faces)} {_beside_best(o)}" for o in others),
            ),
        )
    )


def progress(table_id: int, share: float) -> Screen:
    """It has a button in case the bot is killed before it can say so."""
    done = round(share * BAR_LENGTH)
    bar = f"{'▰' * done}{'▱' * (BAR_LENGTH - done)} {percent(share)}"
    return notice(
        tr("Reviewing your game…") + f"\n{bar}",
        button(tr("Try again"), Press(Action.REVIEW, table_id)),
    )


def interrupted(table_id: int) -> Screen:
    again = button(tr("Try again"), Press(Action.REVIEW, table_id))
    return notice(tr("I had to restart before the review was done. Try again in a moment."), again)


def review(table: Overview, mistakes: Sequence[Mistake], faces: Faces) -> Screen:
    parts = []
    for mistake in mistakes:
        parts += [divider(), text(*_mistake(table, mistake, faces))]
    verdict = tr("Your costliest decisions, judged on what you could see.")
    return Screen(
        panel(
            text(
                f"## {tr('Review')}",
                verdict
                if mistakes
                else tr("**No clear mistakes.** Nothing cost more than the noise."),
            ),
            *parts,
            divider(),
            *rows(
                [
                    button(tr("Replay"), Press(Action.REPLAY, table.id)),
                    button(tr("All hands"), Press(Action.DEALS, table.id)),
                    button(tr("Download"), Press(Action.RECORDS, table.id)),
                    button(tr("Others"), Press(Action.OTHERS, table.id))
                    if table.setup.deals
                    else None,
                ],
                width=2,
            ),
        )
    )


def deal(table: Overview, round_: Round) -> Screen:
    """All hands of one round."""
    public, parts = round_.public, []
    for seat in public.rules.seats:
        passed = " ".join(f"`{label(card)}`" for card in round_.passes[seat])
        parts.append(
            text(
                f"{lines.marked_name(table, seat)} · {n_points(public.points[seat])}",
                _by_suit(round_.dealt[seat]),
                small(tr("Passed {cards}", cards=passed)) if passed else None,
            )
        )
    last = len(table.finished_rounds)
    return Screen(
        panel(
            text(f"### {lines.round_heading(public)}", small(tr("The hands as dealt"))),
            *parts,
            text(*lines.shot(table, public)),
            *rows(
                page_buttons(public.number, last, lambda n: Press(Action.DEALS, table.id, 0, (n,)))
            ),
        )
    )


def replay(table: Overview, round_: Round, trick_index: int, faces: Faces) -> Screen:
    """One trick, with what each seat has left after it."""
    public, rounds = round_.public, len(table.finished_rounds)
    trick, later = public.tricks[trick_index], public.tricks[trick_index + 1 :]
    to_come = set_of(card for each_trick in later for card in each_trick.cards)
    seats = [
        f"{faces.one(card)} {lines.marked_name(table, seat)}\n"
        + (_by_suit(public.played_by(seat) & to_come) or small(tr("No cards left")))
        for seat, card in trick.plays
    ]

    def step(label: str, by_rounds: int, by_tricks: int) -> Component:
        to_round = public.number - 1 + by_rounds
        to_trick = 0 if by_rounds else trick_index + by_tricks
        is_there = 0 <= to_round < rounds and 0 <= to_trick < len(public.tricks)
        press = Press(Action.REPLAY, table.id, numbers=(to_round, to_trick))
        # A disabled button needs a custom id of its own too.
        nowhere = Press(Action.REPLAY, table.id, version=2 * by_rounds + by_tricks + 2)
        return button(label, press if is_there else nowhere, enabled=is_there)

    return Screen(
        panel(
            text(
                f"### {lines.round_heading(public, trick_index + 1)}",
                *seats,
                lines.who_took(table, trick),
            ),
            *rows([step(tr("Previous"), 0, -1), step(tr("Next"), 0, 1)]),
            *rows(
                [step(tr("Round before"), -1, 0), step(tr("Round after"), 1, 0)]
                if rounds > 1
                else []
            ),
        )
    )


def _mistake(table: Overview, mistake: Mistake, faces: Faces) -> list[str]:
    public, trick = mistake.view.public, mistake.view.public.trick
    choices = {"chosen": faces.several(mistake.chosen), "better": faces.several(mistake.better)}
    when = tr("Round {number}, trick {trick}", number=public.number, trick=len(public.tricks) + 1)
    if public.is_passing:
        when = tr(
            "Round {number}, {direction}",
            number=public.number,
            direction=lines.PASSES[public.direction],
        )
        deed = tr("You passed {chosen}. Better: {better}", **choices)
    elif trick.cards:
        deed = tr("You played {chosen}. Better: {better}", **choices)
    else:
        deed = tr("You led {chosen}. Better: {better}", **choices)
    return [
        f"### {when}",
        tr("Hand: {cards}", cards=_by_suit(mistake.view.hand)),
        *([tr("Trick: {plays}", plays=lines.plays(table, trick, faces))] if trick.cards else []),
        deed,
        tr(
            "**Saves {decimal} points** on average (± {error})",
            decimal=figure(mistake.saving, ".1f"),
            error=figure(CLEAR_ERRORS * mistake.saving_error, ".1f"),
        ),
    ]


def _by_suit(hand: CardSet) -> str:
    """Compact, since thirteen faces would not fit a phone: `♣ 2 9 K` `♥ 10`."""
    suits = {symbol: each(hand & whole_suit(suit)) for suit, symbol in enumerate(SUIT_SYMBOLS)}
    return " ".join(
        "`" + "\u00a0".join([symbol, *(label(card)[:-1] for card in cards)]) + "`"
        for symbol, cards in suits.items()
        if cards
    )


def _with_twins(view: SeatView, choice: Choice, faces: Faces) -> str:
    if view.public.is_passing:
        return faces.several(choice)
    return faces.several(c for c in each(view.legal) if amounts_to_the_same(view, choice, (c,)))


def _beside_best(other: Appraisal) -> str:
    clear = abs(other.extra) > max(CLEAR_ERRORS * other.extra_error, 0.05)
    gap = figure(other.extra, "+.1f") if clear else tr("too close to call")
    return f"{figure(other.points, '.1f')} ({gap})"

"""A finished round with all hands showing: as dealt, and trick by trick."""

from bot.engine.cards import SUIT_SYMBOLS, CardSet, each, label, set_of, whole_suit
from bot.engine.round import Round
from bot.tables.views import Overview
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import Component, Screen, button, page_buttons, panel, rows, text
from bot.ui.screens import table as lines
from bot.ui.translation import tr
from bot.ui.words import n_points, small


def deal_page(table: Overview, round_: Round) -> Screen:
    """All hands of one round."""
    public, parts = round_.public, []
    for seat in public.rules.seats:
        passed = " ".join(f"`{label(card)}`" for card in round_.passes[seat])
        parts.append(
            text(
                f"{lines.marked_name(table, seat)} · {n_points(public.points[seat])}",
                by_suit(round_.dealt[seat]),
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


def trick_page(table: Overview, round_: Round, trick_index: int, faces: Faces) -> Screen:
    """One trick, with what each seat has left after it."""
    public, rounds = round_.public, len(table.finished_rounds)
    trick, later = public.tricks[trick_index], public.tricks[trick_index + 1 :]
    to_come = set_of(card for each_trick in later for card in each_trick.cards)
    seats = [
        f"{faces.one(card)} {lines.marked_name(table, seat)}\n"
        + (by_suit(public.played_by(seat) & to_come) or small(tr("No cards left")))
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


def by_suit(hand: CardSet) -> str:
    """Compact, since thirteen faces would not fit a phone: `♣ 2 9 K` `♥ 10`."""
    suits = {symbol: each(hand & whole_suit(suit)) for suit, symbol in enumerate(SUIT_SYMBOLS)}
    return " ".join(
        "`" + "\u00a0".join([symbol, *(label(card)[:-1] for card in cards)]) + "`"
        for symbol, cards in suits.items()
        if cards
    )

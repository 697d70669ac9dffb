"""The `easy` level: the advice that beginners are given, followed to the letter."""

from bot.engine.cards import (
    CLUBS,
    DIAMONDS,
    QUEEN_OF_SPADES,
    SPADES,
    Card,
    CardSet,
    cards,
    each,
    holds,
    rank_of,
    set_of,
    suit_of,
)
from bot.engine.play import winning_card
from bot.engine.views import SeatView

HIGH_SPADES = cards("QS KS AS")


def choose(view: SeatView) -> tuple[Card, ...]:
    if view.public.is_passing:
        return _pass(view)
    trick = view.public.trick
    if not trick.cards:
        return (_lead(view),)
    if suit_of(each(view.legal)[0]) == suit_of(trick.led):
        return (_follow(view),)
    return (_most_dangerous_first(view, view.legal)[0],)


def _pass(view: SeatView) -> tuple[Card, ...]:
    chosen: list[Card] = []
    if _queen_is_loose(view) and (view.hand & SPADES).bit_count() < 4:
        chosen += each(view.hand & HIGH_SPADES)
    for short in sorted((view.hand & CLUBS, view.hand & DIAMONDS), key=int.bit_count):
        if short.bit_count() <= 3 - len(chosen):
            chosen += [card for card in each(short) if _cost(view, card) >= 0]
    chosen += _most_dangerous_first(view, view.hand & ~set_of(chosen))
    return tuple(chosen[:3])


def _lead(view: SeatView) -> Card:
    return min(each(view.legal), key=lambda card: (_risks_queen(view, card), rank_of(card)))


def _follow(view: SeatView) -> Card:
    trick = view.public.trick
    best = winning_card(trick.led, set_of(trick.cards))
    legal = each(view.legal)
    if ducks := [card for card in legal if card < best]:
        return max(ducks, key=lambda card: (_cost(view, card), card))
    harmless = view.public.rules.face_points(set_of(trick.cards)) <= 0
    highest_first = len(trick.cards) == trick.players - 1 and harmless
    return min(legal, key=lambda card: (_cost(view, card), -card if highest_first else card))


def _most_dangerous_first(view: SeatView, hand: CardSet) -> list[Card]:
    def danger(card: Card) -> tuple[int, ...]:
        return _risks_queen(view, card), _cost(view, card), rank_of(card)

    return sorted(each(hand), key=danger, reverse=True)


def _cost(view: SeatView, card: Card) -> int:
    return view.public.rules.costs[card]


def _queen_is_loose(view: SeatView) -> bool:
    return holds(view.public.rules.penalties & ~view.public.played, QUEEN_OF_SPADES)


def _risks_queen(view: SeatView, card: Card) -> bool:
    return holds(HIGH_SPADES, card) and _queen_is_loose(view)

"""Cards as numbers, and sets of cards as 52-bit integers.

>>> hand = cards("2C QS 10h")
>>> holds(hand, QUEEN_OF_SPADES), write_cards(each(hand & HEARTS))
(True, 'TH')
"""

from collections.abc import Iterable
from dataclasses import dataclass

type Card = int
"""13 times the suit plus the rank, so cards sort by suit and then from two to ace."""

type CardSet = int
"""Bit `card` is set for each card in the set."""

RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "CDSH"
SUIT_SYMBOLS = "♣♦♠♥"

NO_CARD: Card = -1
DECK: CardSet = (1 << 52) - 1
CLUBS, DIAMONDS, SPADES, HEARTS = (0x1FFF << 13 * suit for suit in range(4))

# The variation selectors are what a phone's keyboard puts after a suit symbol.
_AS_TYPED = str.maketrans("♣♦♠♥♧♢♤♡,", SUIT_LETTERS * 2 + " ", "\ufe0e\ufe0f")
_BY_NAME = {
    rank + suit: 13 * s + r
    for s, suit in enumerate(SUIT_LETTERS)
    for r, rank in enumerate(RANK_LETTERS)
}


@dataclass
class InvalidCard(ValueError):
    """Text that names no card."""

    text: str


def suit_of(card: Card) -> int:
    return card // 13


def rank_of(card: Card) -> int:
    """0 for a two, up to 12 for an ace."""
    return card % 13


def whole_suit(suit: int) -> CardSet:
    return CLUBS << 13 * suit


def holds(hand: CardSet, card: Card) -> bool:
    return (hand >> card) & 1 == 1


def lowest(hand: CardSet) -> Card:
    return (hand & -hand).bit_length() - 1


def below(card: Card) -> CardSet:
    """The lower cards of its suit.

    >>> write_cards(each(below(card("4H")))), write_cards(each(above(card("QS"))))
    ('2H 3H', 'KS AS')
    """
    return whole_suit(suit_of(card)) & (1 << card) - 1


def above(card: Card) -> CardSet:
    """The higher cards of its suit."""
    return whole_suit(suit_of(card)) & -(2 << card)


def each(hand: CardSet) -> list[Card]:
    """The cards of a set, sorted by suit and rank."""
    found = []
    while hand:
        found.append(lowest(hand))
        hand &= hand - 1
    return found


def set_of(several: Iterable[Card]) -> CardSet:
    hand = 0
    for one in several:
        hand |= 1 << one
    return hand


def read_cards(text: str) -> tuple[Card, ...]:
    """Cards in the order written, as records or people write them: `TH`, `10h`, `q♠`."""
    found = []
    for word in text.translate(_AS_TYPED).split():
        try:
            found.append(_BY_NAME[word.upper().replace("10", "T")])
        except KeyError:
            raise InvalidCard(word[:12]) from None
    return tuple(found)


def card(text: str) -> Card:
    (only,) = read_cards(text)
    return only


def cards(text: str) -> CardSet:
    return set_of(read_cards(text))


def write_cards(several: Iterable[Card]) -> str:
    """As in a record: `TH QS`."""
    return " ".join(RANK_LETTERS[rank_of(one)] + SUIT_LETTERS[suit_of(one)] for one in several)


def label(card: Card) -> str:
    """As a player reads it: `10♥`."""
    return RANK_LETTERS[rank_of(card)].replace("T", "10") + SUIT_SYMBOLS[suit_of(card)]


JACK_OF_DIAMONDS = card("JD")
QUEEN_OF_SPADES = card("QS")

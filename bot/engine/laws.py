"""What may be played, what takes a trick, and what it costs.

Each rule stands here once. The AI compiles these same functions, so they keep to integers
and tuples.
"""

from typing import NamedTuple, TypeAlias

from bot.engine.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    TWO_OF_CLUBS,
    Card,
    CardSet,
    holds,
    lowest,
    rank_of,
    suit_of,
    whole_suit,
)

Seat: TypeAlias = int
"""0 to 3, clockwise; "left" is the next seat."""

BySeat: TypeAlias = tuple[int, ...]

SEATS = range(4)
NO_CARD: Card = -1
NOBODY: Seat = -1


class Laws(NamedTuple):
    """A mode and its house rules, boiled down to what the play of one round needs."""

    penalties: CardSet
    breakers: CardSet
    barred_from_first_trick: CardSet
    hearts_cost_rank: int
    jack_points: int
    shot_points: int
    shot_subtracts: int


def hearts_broken(laws: Laws, played: CardSet) -> bool:
    return played & laws.breakers != 0


def legal_plays(laws: Laws, hand: CardSet, played: CardSet, led: Card) -> CardSet:
    """`played` includes the open trick, whose first card is `led` (`NO_CARD` for the leader)."""
    if played == 0:
        return hand & 1 << TWO_OF_CLUBS
    if led == NO_CARD:
        allowed = hand if hearts_broken(laws, played) else hand & ~HEARTS
    elif hand & whole_suit(suit_of(led)):
        allowed = hand & whole_suit(suit_of(led))
    elif played.bit_count() < 4:
        allowed = hand & ~laws.barred_from_first_trick
    else:
        allowed = hand
    return allowed if allowed else hand


def winning_card(led: Card, trick: CardSet) -> Card:
    return (trick & whole_suit(suit_of(led))).bit_length() - 1


def card_points(laws: Laws, card: Card) -> int:
    if card == JACK_OF_DIAMONDS:
        return laws.jack_points
    if not holds(laws.penalties, card):
        return 0
    if card == QUEEN_OF_SPADES:
        return 13
    return rank_of(card) + 2 if laws.hearts_cost_rank else 1


def scoring_cards(laws: Laws) -> CardSet:
    return laws.penalties | (1 << JACK_OF_DIAMONDS if laws.jack_points else 0)


def face_points(laws: Laws, taken: CardSet) -> int:
    """What these cards cost if nobody shoots."""
    points = 0
    taken &= scoring_cards(laws)
    while taken:
        points += card_points(laws, lowest(taken))
        taken &= taken - 1
    return points


def shooter(laws: Laws, taken: BySeat) -> Seat:
    """The seat that took every penalty card, or `NOBODY`."""
    for seat in range(4):
        if taken[seat] & laws.penalties == laws.penalties:
            return seat
    return NOBODY


def round_points(laws: Laws, taken: BySeat, seat: Seat) -> int:
    shot_by = shooter(laws, taken)
    if shot_by == NOBODY:
        return face_points(laws, taken[seat])
    jack = face_points(laws, taken[seat] & ~laws.penalties)
    if laws.shot_subtracts:
        return jack - (laws.shot_points if seat == shot_by else 0)
    return jack + (0 if seat == shot_by else laws.shot_points)

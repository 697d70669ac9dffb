"""What may be played, what takes a trick, and what it costs.

Each rule stands here once, for every mode and table size. The AI compiles these same functions,
so they keep to integers and tuples.
"""

from enum import IntEnum
from typing import NamedTuple

from bot.engine.cards import HEARTS, NO_CARD, Card, CardSet, lowest, suit_of, whole_suit
from bot.engine.seats import NOBODY, BySeat, Seat


class RoundRules(NamedTuple):
    """A mode and its house rules as plain numbers: all that the play of one round needs."""

    players: int
    sides: int
    """How many scores are kept. Seats this far apart are partners."""
    deck: CardSet
    opening_card: Card
    penalties: CardSet
    bonuses: CardSet
    breakers: CardSet
    barred_from_first_trick: CardSet
    penalty_points: int
    moon_subtracts: int
    target: int
    rounds: int
    """This and `target` are 0 where the game has no such end."""
    costs: tuple[int, ...]
    """By card."""


class Obligation(IntEnum):
    """The rule that narrows a seat's choice of cards."""

    NONE = 0
    LEAD_THE_OPENING_CARD = 1
    FOLLOW_SUIT = 2
    NO_PENALTY_ON_THE_FIRST_TRICK = 3
    NO_HEART_LEAD_UNTIL_BROKEN = 4


def hearts_broken(rules: RoundRules, played: CardSet) -> bool:
    return played & rules.breakers != 0


def obligation(
    rules: RoundRules, hand: CardSet, played: CardSet, led: Card
) -> tuple[Obligation, CardSet]:
    """The rule that binds this hand, and the cards that it leaves.

    `played` includes the open trick, whose first card is `led` (`NO_CARD` for the leader).
    A rule that would leave nothing to play does not bind.
    """
    if played == 0:
        return Obligation.LEAD_THE_OPENING_CARD, hand & 1 << rules.opening_card
    if led == NO_CARD:
        if hand & ~HEARTS and not hearts_broken(rules, played):
            return Obligation.NO_HEART_LEAD_UNTIL_BROKEN, hand & ~HEARTS
    elif hand & whole_suit(suit_of(led)):
        return Obligation.FOLLOW_SUIT, hand & whole_suit(suit_of(led))
    elif played.bit_count() < rules.players and hand & ~rules.barred_from_first_trick:
        return Obligation.NO_PENALTY_ON_THE_FIRST_TRICK, hand & ~rules.barred_from_first_trick
    return Obligation.NONE, hand


def legal_plays(rules: RoundRules, hand: CardSet, played: CardSet, led: Card) -> CardSet:
    return obligation(rules, hand, played, led)[1]


def winning_card(led: Card, trick: CardSet) -> Card:
    """The highest card of the suit led."""
    return (trick & whole_suit(suit_of(led))).bit_length() - 1


def scoring_cards(rules: RoundRules) -> CardSet:
    return rules.penalties | rules.bonuses


def face_points(rules: RoundRules, cards: CardSet) -> int:
    """What these cards cost if nobody shoots."""
    points = 0
    cards &= scoring_cards(rules)
    while cards:
        points += rules.costs[lowest(cards)]
        cards &= cards - 1
    return points


def taken_by_side(rules: RoundRules, taken: BySeat, seat: Seat) -> CardSet:
    """A seat's tricks, pooled with its partner's."""
    return taken[seat] | taken[(seat + rules.sides) % rules.players]


def shooter(rules: RoundRules, taken: BySeat) -> Seat:
    """The first seat of the side that took every penalty card, or `NOBODY`."""
    for seat in range(rules.sides):
        if rules.penalties & ~taken_by_side(rules, taken, seat) == 0:
            return seat
    return NOBODY


def round_points(rules: RoundRules, taken: BySeat, seat: Seat) -> int:
    ours, shot_by = taken_by_side(rules, taken, seat), shooter(rules, taken)
    if shot_by == NOBODY:
        return face_points(rules, ours)
    bonus, we_shot = face_points(rules, ours & rules.bonuses), seat % rules.sides == shot_by
    if rules.moon_subtracts:
        return bonus - (rules.penalty_points if we_shot else 0)
    return bonus + (0 if we_shot else rules.penalty_points)


def ends_game(rules: RoundRules, round_number: int, highest_total: int) -> bool:
    return 0 < rules.target <= highest_total or round_number == rules.rounds

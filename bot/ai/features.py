"""What the networks are told about a world. Seats are counted from the one on turn.

The player's inputs use nothing that the seat on turn cannot see. The critic's show all hands.
Shipped weights depend on this exact layout.
"""

from typing import NamedTuple

import numpy as np

from bot.ai.compiled import compiled, helper
from bot.ai.simulator import (
    Floats,
    Ints,
    World,
    Worlds,
    incoming,
    legal_cards,
    may_hold,
    passed_between,
    trick_winner,
    union,
    unseen_by,
)
from bot.engine.cards import (
    JACK_OF_DIAMONDS,
    NO_CARD,
    QUEEN_OF_SPADES,
    SPADES,
    Card,
    CardSet,
    holds,
    lowest,
    rank_of,
    suit_of,
    whole_suit,
)
from bot.engine.play import face_points, hearts_broken, winning_card
from bot.engine.seats import Seat

VIEW_WIDTH = 672
CARD_WIDTH = 64
WORLD_WIDTH = 608

LOW_SPADES = SPADES & (1 << QUEEN_OF_SPADES) - 1
HIGH_SPADES = SPADES & ~LOW_SPADES


class Choices(NamedTuple):
    """A batch of decisions: a row of `views` for each, and one of the rest for each legal card."""

    views: Floats
    facts: Floats
    decision: Ints
    card: Ints


def encode_choices(worlds: Worlds) -> Choices:
    return Choices(*_encode_choices(worlds))


@compiled
def _encode_choices(worlds: Worlds) -> tuple[Floats, Floats, Ints, Ints]:
    total = 0
    for i in range(len(worlds)):
        total += legal_cards(worlds[i]).bit_count()
    views = np.zeros((len(worlds), VIEW_WIDTH), np.float32)
    facts = np.zeros((total, CARD_WIDTH), np.float32)
    decision, card = np.empty(total, np.int64), np.empty(total, np.int64)
    row = 0
    for i in range(len(worlds)):
        _view(views[i], worlds[i])
        legal = legal_cards(worlds[i])
        while legal:
            decision[row], card[row] = i, lowest(legal)
            _card_facts(facts[row], worlds[i], lowest(legal))
            legal &= legal - 1
            row += 1
    return views, facts, decision, card


@compiled
def encode_worlds(worlds: Worlds) -> Floats:
    rows = np.zeros((len(worlds), WORLD_WIDTH), np.float32)
    for i in range(len(worlds)):
        _open_world(rows[i], worlds[i])
    return rows


@helper
def _view(row: Floats, world: World) -> None:
    me = world["turn"]
    hand, unseen = world["hands"][me], unseen_by(world, me)
    at = _situation(row, world)
    at = _cards(row, at, hand)
    at = _cards(row, at, unseen)
    at = _cards(row, at, world["trick"])
    at = _cards(row, at, _received(world))
    passed_at, at = at, at + 52
    for step in range(1, 4):
        other = (me + step) % 4
        given, played = passed_between(world, me, other), world["played_by"][other]
        possible = may_hold(world, me, other)
        _cards(row, passed_at, given)
        at = _cards(row, at, played)
        at = _put(row, at, holds(given & unseen, QUEEN_OF_SPADES))
        at = _put(row, at, holds(possible, QUEEN_OF_SPADES))
        for suit in range(4):
            in_suit = whole_suit(suit)
            at = _put(row, at, possible & in_suit == 0)
            at = _put(row, at, (given & unseen & in_suit).bit_count() / 2)
            at = _put(row, at, (played & world["leads"] & in_suit).bit_count() / 2)
            at = _put(row, at, (played & world["discards"] & in_suit).bit_count() / 2)
    for suit in range(4):
        mine, theirs = hand & whole_suit(suit), unseen & whole_suit(suit)
        at = _one_hot(row, at, min(mine.bit_count(), 6), 7)
        at = _one_hot(row, at, (min(theirs.bit_count(), 11) + 1) // 2, 7)
        at = _put(row, at, mine.bit_count() / 4)
        at = _put(row, at, theirs.bit_count() / 8)
        at = _standing_in_suit(row, at, mine, mine | theirs, 7, 7)
    assert at <= VIEW_WIDTH


@helper
def _card_facts(row: Floats, world: World, card: Card) -> None:
    me, laws, led = world["turn"], world["rules"], world["led"]
    hand, unseen, in_suit = world["hands"][me], unseen_by(world, me), whole_suit(suit_of(card))
    below = in_suit & (1 << card) - 1
    above = in_suit & ~below & ~(1 << card)
    unit = 2 / laws.penalty_points
    queen = laws.penalties & 1 << QUEEN_OF_SPADES

    at = _one_hot(row, 0, suit_of(card), 4)
    at = _one_hot(row, at, rank_of(card), 13)
    at = _put(row, at, laws.costs[card] * unit)
    at = _put(row, at, holds(queen, card))
    at = _put(row, at, holds(HIGH_SPADES, card) and queen & (unseen | world["trick"]) != 0)
    at = _put(row, at, holds(SPADES, card) and queen & hand != 0)
    at = _put(row, at, holds(LOW_SPADES, card) and queen & unseen != 0)
    at = _put(row, at, holds(_received(world), card))
    for side in (below, above):
        at = _one_hot(row, at, min((unseen & side).bit_count(), 4), 5)
        at = _put(row, at, (unseen & side).bit_count() / 6)
        at = _put(row, at, hand & side == 0)
        at = _put(row, at, (hand & side).bit_count() / 3)

    passing = world["picks_left"] > 0
    follows = led != NO_CARD and holds(in_suit, led)
    best = winning_card(led, world["trick"]) if follows else NO_CARD
    winning = not passing and (led == NO_CARD or (follows and card > best))
    at = _one_hot(row, at, 0 if passing else 1 if led == NO_CARD else 2 if follows else 3, 4)
    at = _put(row, at, winning)
    at = _put(row, at, winning * face_points(laws, world["trick"] | 1 << card) * unit)
    at = _put(row, at, follows and card < best and hand & above & (1 << best) - 1 == 0)
    at = _put(row, at, follows and winning and hand & below & ~((1 << best) - 1) == 0)

    still_to_play = 0 if passing else 3 - world["trick"].bit_count()
    could_beat = could_duck = void = known_above = 0
    for step in range(1, still_to_play + 1):
        possible = may_hold(world, me, (me + step) % 4)
        could_beat += possible & above != 0
        could_duck += possible & below != 0
        void += possible & in_suit == 0
        known_above += passed_between(world, me, (me + step) % 4) & unseen & above != 0
    at = _put(row, at, winning and could_beat == 0)
    for seats in (could_beat, could_duck, void, known_above, still_to_play):
        at = _put(row, at, winning * seats / 2)
    at = _one_hot(row, at, world["steps"][-world["picks_left"] % 3] * passing, 4)
    at = _put(row, at, _can_shoot(world, me))
    at = _put(row, at, winning and (world["trick"] | 1 << card) & laws.penalties != 0)
    assert at <= CARD_WIDTH


@helper
def _open_world(row: Floats, world: World) -> None:
    at = _situation(row, world)
    live = union(world["hands"]) | world["trick"]
    for seat in range(4):
        live |= incoming(world, seat) if world["picks_left"] else 0
    for step in range(4):
        seat = (world["turn"] + step) % 4
        hand = world["hands"][seat] | (incoming(world, seat) if world["picks_left"] else 0)
        for suit in range(4):
            held = hand & whole_suit(suit)
            at = _one_hot(row, at, min(held.bit_count(), 5), 6)
            at = _put(row, at, held.bit_count() / 4)
            at = _standing_in_suit(row, at, held, live & whole_suit(suit), 7, 6)
        _cards(row, at, hand >> QUEEN_OF_SPADES)  # the top spades and every heart
        at = _put(row, at + 16, holds(hand, JACK_OF_DIAMONDS))
        at = _one_hot(row, at, min((hand & LOW_SPADES).bit_count(), 5), 6)
        at = _put(row, at, world["passes"][seat, 2] == NO_CARD and world["picks_left"] > 0)
        if world["led"] != NO_CARD:
            following = hand & whole_suit(suit_of(world["led"]))
            under = (1 << winning_card(world["led"], world["trick"])) - 1
            _put(row, at, following == 0)
            _put(row, at + 1, following & under != 0)
            _put(row, at + 2, following & ~under != 0)
        at += 3
    for suit in range(4):
        at = _standing_in_suit(row, at, world["trick"], live & whole_suit(suit), 7, 6)
    for suit in range(4):
        at = _put(row, at, (world["leads"] & whole_suit(suit)).bit_count() / 2)
    assert at <= WORLD_WIDTH


@helper
def _situation(row: Floats, world: World) -> int:
    """What everyone can see, the rules included."""
    me, laws, played = world["turn"], world["rules"], union(world["played_by"])
    unit, trick, passing = 2 / laws.penalty_points, world["trick"], world["picks_left"] > 0
    at = _put(row, 0, laws.costs[51] > 1)
    at = _put(row, at, holds(laws.breakers, QUEEN_OF_SPADES))
    at = _put(row, at, laws.barred_from_first_trick == 0)
    at = _put(row, at, laws.bonuses != 0)
    at = _put(row, at, laws.moon_subtracts)
    at = _one_hot(row, at, 4 if world["steps"][0] != world["steps"][1] else world["steps"][0], 5)
    stage = -world["picks_left"] % 3 if passing else 3 + played.bit_count() // 4
    at = _one_hot(row, at, stage, 16)
    at = _put(row, at, played.bit_count() / 26)
    at = _one_hot(row, at, trick.bit_count(), 4)
    if trick:
        _one_hot(row, at, suit_of(world["led"]), 4)
        _one_hot(row, at + 4, (trick_winner(world) - me) % 4, 4)
        _put(row, at + 8, rank_of(winning_card(world["led"], trick)) / 6)
    at = _put(row, at + 9, face_points(laws, trick) * unit)
    at = _put(row, at, trick & laws.penalties != 0)
    at = _put(row, at, hearts_broken(laws, played))
    for card in (QUEEN_OF_SPADES, JACK_OF_DIAMONDS):
        at = _put(row, at, holds(trick, card))
        at = _put(row, at, holds(played, card))
    for step in range(4):
        seat = (me + step) % 4
        penalties = world["taken"][seat] & laws.penalties
        at = _put(row, at, face_points(laws, penalties) * unit)
        at = _put(row, at, _can_shoot(world, seat))
        at = _put(row, at, _can_shoot(world, seat) and penalties != 0)
        at = _put(row, at, _can_shoot(world, seat) * penalties.bit_count() / 6)
        at = _put(row, at, world["taken"][seat].bit_count() / 16)
    return at


@helper
def _can_shoot(world: World, seat: Seat) -> bool:
    return bool(union(world["taken"]) & ~world["taken"][seat] & world["rules"].penalties == 0)


@helper
def _received(world: World) -> CardSet:
    return 0 if world["picks_left"] else incoming(world, world["turn"])


@helper
def _standing_in_suit(
    row: Floats, at: int, held: CardSet, live: CardSet, from_top: int, from_bottom: int
) -> int:
    """Which of a suit's highest and lowest live cards are held; a king is an ace once that goes."""
    place, length = 0, live.bit_count()
    while live:
        if held & live & -live:
            if length - 1 - place < from_top:
                row[at + length - 1 - place] = 1
            if place < from_bottom:
                row[at + from_top + place] = 1
        live &= live - 1
        place += 1
    return at + from_top + from_bottom


@helper
def _put(row: Floats, at: int, value: float) -> int:
    row[at] = value
    return at + 1


@helper
def _one_hot(row: Floats, at: int, index: int, size: int) -> int:
    row[at + index] = 1
    return at + size


@helper
def _cards(row: Floats, at: int, cards: CardSet) -> int:
    while cards:
        row[at + lowest(cards)] = 1
        cards &= cards - 1
    return at + 52

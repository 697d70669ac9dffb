"""A *world* is one round with all hands known, as a record that compiled code changes in place.

Seats pass one after another here, a card at a time, but see nothing of each other's choices.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.ai.compiled import helper
from bot.engine.cards import NO_CARD, Card, CardSet, holds, lowest, suit_of
from bot.engine.play import (
    RoundRules,
    legal_plays,
    scoring_cards,
    taken_by_side,
    winning_card,
)
from bot.engine.rules import MAX_PLAYERS, PASS_SIZE
from bot.engine.seats import NOBODY, Seat

# The fields of `RoundRules`, so that the engine's functions take either.
RULES = np.dtype(
    [(name, np.int8, 52) if name == "costs" else (name, np.int64) for name in RoundRules._fields],
    align=True,
)
WORLD = np.dtype(
    [
        ("rules", RULES),
        ("to_win", np.int64),  # 1 if the seats play for the game, 0 if for the round's points
        ("number", np.int64),
        ("scores", np.int64, MAX_PLAYERS),  # the totals before this round
        ("steps", np.int64, PASS_SIZE),  # as `Rules.steps`; zeros in a hold round
        ("picks_left", np.int64),  # cards still to be chosen for the pass, by all seats
        ("hands", np.int64, MAX_PLAYERS),
        ("played_by", np.int64, MAX_PLAYERS),
        ("taken", np.int64, MAX_PLAYERS),
        ("ruled_out", np.int64, MAX_PLAYERS),  # what each seat has shown that it does not hold
        ("played", np.int64),
        ("leads", np.int64),
        ("discards", np.int64),
        ("ducks", np.int64),  # cards that followed suit under a higher one
        ("trick", np.int64),
        ("led", np.int64),
        ("turn", np.int64),  # `NOBODY` once the points are settled
        ("passes", np.int8, (MAX_PLAYERS, PASS_SIZE)),
    ],
    align=True,
)

type World = Any
type Worlds = NDArray[np.void]
type Ints = NDArray[np.int64]
type Floats = NDArray[np.float32]


@helper
def seat_after(world: World, seat: Seat, steps: int) -> Seat:
    """For steps of less than once round the table. It is much quicker than a division."""
    players: int = world["rules"].players
    return seat + steps - (players if seat + steps >= players else 0)


@helper
def hand_size(world: World) -> int:
    size: int = world["rules"].deck.bit_count() // world["rules"].players
    return size


@helper
def legal_cards(world: World) -> CardSet:
    hand: CardSet = world["hands"][world["turn"]]
    if world["picks_left"]:
        return hand
    return legal_plays(world["rules"], hand, world["played"], world["led"])


@helper
def untaken(world: World) -> CardSet:
    """The cards in hands and in the open trick."""
    cards: CardSet = world["rules"].deck & ~world["played"] | world["trick"]
    return cards


@helper
def can_shoot(world: World, seat: Seat) -> bool:
    """No other side has taken a penalty card."""
    within_reach = taken_by_side(world["rules"], world["taken"], seat) | untaken(world)
    return bool(world["rules"].penalties & ~within_reach == 0)


@helper
def trick_winner(world: World) -> Seat:
    """So far."""
    best = winning_card(world["led"], world["trick"])
    for seat in range(MAX_PLAYERS):
        if holds(world["played_by"][seat], best):
            return seat
    return NOBODY


@helper
def would_lead_the_trick(world: World, card: Card) -> bool:
    """Whether this card would be the best in the trick so far."""
    if world["led"] == NO_CARD:
        return bool(world["picks_left"] == 0)
    return winning_card(world["led"], world["trick"] | 1 << card) == card


# What a seat knows


@helper
def passed_between(world: World, giver: Seat, receiver: Seat) -> CardSet:
    passed = 0
    for order in range(PASS_SIZE):
        card = world["passes"][giver, order]
        if card != NO_CARD and seat_after(world, giver, world["steps"][order]) == receiver:
            passed |= 1 << card
    return passed


@helper
def incoming(world: World, seat: Seat) -> CardSet:
    cards = 0
    for giver in range(world["rules"].players):
        cards |= passed_between(world, giver, seat)
    return cards


@helper
def unseen_by(world: World, seat: Seat) -> CardSet:
    """The cards that the others hold between them."""
    cards: CardSet = world["rules"].deck & ~world["hands"][seat] & ~world["played"]
    return cards


@helper
def may_hold(world: World, viewer: Seat, other: Seat) -> CardSet:
    """All that `other` could hold, for all that `viewer` knows."""
    possible: CardSet = unseen_by(world, viewer) & ~world["ruled_out"][other]
    for order in range(PASS_SIZE):
        card = world["passes"][viewer, order]
        if card != NO_CARD and seat_after(world, viewer, world["steps"][order]) != other:
            possible &= ~(1 << card)
    return possible


# Moves


@helper
def move_on(world: World, card: Card) -> None:
    """Pick or play a card, unless it is `NO_CARD`; then every forced card after it."""
    while world["turn"] != NOBODY:
        if card == NO_CARD:
            legal = legal_cards(world)
            if legal.bit_count() > 1:
                return
            card = lowest(legal)
        if world["picks_left"]:
            _pick(world, card)
        else:
            play_card(world, card)
        card = NO_CARD


@helper
def open_play(world: World) -> None:
    for seat in range(world["rules"].players):
        world["hands"][seat] |= incoming(world, seat)
        if holds(world["hands"][seat], world["rules"].opening_card):
            world["turn"] = seat


@helper
def play_card(world: World, card: Card) -> None:
    seat, rules = world["turn"], world["rules"]
    _note_what_it_shows(world, card)
    if world["led"] == NO_CARD:
        world["led"] = card
        world["leads"] |= 1 << card
    elif suit_of(card) != suit_of(world["led"]):
        world["discards"] |= 1 << card
    elif not would_lead_the_trick(world, card):
        world["ducks"] |= 1 << card

    world["hands"][seat] &= ~(1 << card)
    world["played_by"][seat] |= 1 << card
    world["played"] |= 1 << card
    world["trick"] |= 1 << card
    world["turn"] = seat_after(world, seat, 1)
    if world["trick"].bit_count() == rules.players:
        winner = trick_winner(world)
        world["taken"][winner] |= world["trick"]
        world["trick"], world["led"] = 0, NO_CARD
        world["turn"] = winner if scoring_cards(rules) & untaken(world) else NOBODY


@helper
def _note_what_it_shows(world: World, card: Card) -> None:
    """A seat cannot be holding any card that it would have had to play instead."""
    possible = world["rules"].deck
    while True:
        required = legal_plays(world["rules"], possible, world["played"], world["led"])
        if holds(required, card) or not required:
            return
        world["ruled_out"][world["turn"]] |= required
        possible &= ~required


@helper
def _pick(world: World, card: Card) -> None:
    seat, order = world["turn"], -world["picks_left"] % PASS_SIZE
    world["passes"][seat, order] = card
    world["hands"][seat] &= ~(1 << card)
    world["picks_left"] -= 1
    if not world["picks_left"]:
        open_play(world)
    elif order == PASS_SIZE - 1:
        world["turn"] = seat_after(world, seat, 1)

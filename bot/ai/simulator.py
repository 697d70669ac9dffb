"""Many rounds at once, stepped by compiled code. A *world* is one round with all hands known.

Seats pass one after another here, a card at a time, but see nothing of each other's choices.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.compiled import compiled, helper
from bot.engine.cards import (
    DECK,
    NO_CARD,
    TWO_OF_CLUBS,
    Card,
    CardSet,
    holds,
    lowest,
    set_of,
    suit_of,
)
from bot.engine.play import (
    RoundRules,
    hearts_broken,
    legal_plays,
    round_points,
    scoring_cards,
    winning_card,
)
from bot.engine.rules import Direction, Rules
from bot.engine.seats import NOBODY, Seat
from bot.engine.views import SeatView

RULES = np.dtype(
    [*((name, np.int64) for name in RoundRules._fields[:-1]), ("costs", np.int8, 52)], align=True
)
WORLD = np.dtype(
    [
        ("rules", RULES),
        ("steps", np.int64, 3),  # as `Direction.steps`; zeros in a hold round
        ("picks_left", np.int64),  # cards still to be chosen for the pass, by all seats
        ("passes", np.int64, (4, 3)),
        ("hands", np.int64, 4),
        ("played_by", np.int64, 4),
        ("taken", np.int64, 4),
        ("ruled_out", np.int64, 4),  # what each seat has shown that it does not hold
        ("leads", np.int64),
        ("discards", np.int64),
        ("trick", np.int64),
        ("led", np.int64),
        ("turn", np.int64),  # `NOBODY` once the points are settled
    ]
)

EVERY_CHOICE = 12 + 52

World: TypeAlias = Any
Worlds: TypeAlias = NDArray[np.void]
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]


def blank_worlds(rules: Rules, direction: Direction, count: int = 1) -> Worlds:
    worlds = np.zeros(count, WORLD)
    worlds["rules"] = rules.for_round
    worlds["steps"] = rules.steps(direction) or 0
    worlds["picks_left"] = 4 * len(rules.steps(direction))
    worlds["passes"] = worlds["led"] = NO_CARD
    return worlds


def deal(worlds: Worlds, rng: np.random.Generator) -> None:
    decks = rng.permuted(np.tile(np.arange(52), (len(worlds), 1)), axis=1)
    worlds["hands"] = (1 << decks).reshape(-1, 4, 13).sum(axis=2)
    holder = np.argmax(worlds["hands"] >> TWO_OF_CLUBS & 1, axis=1)
    worlds["turn"] = np.where(worlds["picks_left"], 0, holder)
    advance(worlds, np.full(len(worlds), NO_CARD))


def as_seen(view: SeatView, picked: Sequence[Card] = ()) -> Worlds:
    """One world that holds only what this seat knows: the other hands are empty."""
    public, seat = view.public, view.seat
    worlds = blank_worlds(public.rules, public.direction)
    world = worlds[0]
    if public.is_passing:
        world["passes"][seat, : len(picked)] = picked
        world["picks_left"] -= len(picked)
    else:
        for order, step in enumerate(public.rules.steps(public.direction)):
            world["passes"][seat, order] = view.passed[order]
            world["passes"][(seat - step) % 4, order] = view.received[order]
        world["picks_left"] = 0
        _replay(worlds, np.array(public.plays, np.int64).reshape(-1, 2))
    world["hands"][seat] = view.hand & ~set_of(picked)
    world["turn"] = seat
    return worlds


def play_out(
    worlds: Worlds, choose: Callable[[Worlds], Ints], most_choices: int = EVERY_CHOICE
) -> None:
    """Play every world on, asking `choose` for a card in each world that has a choice."""
    for _ in range(most_choices):
        (open_,) = np.nonzero(worlds["turn"] != NOBODY)
        if not len(open_):
            return
        cards = np.full(len(worlds), NO_CARD)
        cards[open_] = choose(worlds.take(open_))
        advance(worlds, cards)


@compiled
def advance(worlds: Worlds, cards: Ints) -> None:
    """Play a card, unless it is `NO_CARD`, in each world; then every forced card after it."""
    for i in range(len(worlds)):
        world, card = worlds[i], cards[i]
        while world["turn"] != NOBODY:
            if card == NO_CARD:
                legal = legal_cards(world)
                if legal.bit_count() > 1:
                    break
                card = lowest(legal)
            if world["picks_left"]:
                _pick(world, card)
            else:
                _play(world, card)
            card = NO_CARD


@compiled
def points(worlds: Worlds) -> Floats:
    """By world and seat; so far, in a world that is not settled."""
    scored = np.empty((len(worlds), 4), np.float32)
    for i in range(len(worlds)):
        for seat in range(4):
            scored[i, seat] = round_points(worlds[i]["rules"], worlds[i]["taken"], seat)
    return scored


@helper
def union(by_seat: Ints) -> CardSet:
    return by_seat[0] | by_seat[1] | by_seat[2] | by_seat[3]  # type: ignore[no-any-return]


@helper
def legal_cards(world: World) -> CardSet:
    hand: CardSet = world["hands"][world["turn"]]
    if world["picks_left"]:
        return hand
    return legal_plays(world["rules"], hand, union(world["played_by"]), world["led"])


@helper
def passed_between(world: World, giver: Seat, receiver: Seat) -> CardSet:
    passed = 0
    for order in range(3):
        card = world["passes"][giver, order]
        if card != NO_CARD and (giver + world["steps"][order]) % 4 == receiver:
            passed |= 1 << card
    return passed


@helper
def incoming(world: World, seat: Seat) -> CardSet:
    cards = 0
    for giver in range(4):
        cards |= passed_between(world, giver, seat)
    return cards


@helper
def unseen_by(world: World, seat: Seat) -> CardSet:
    """The cards that the other three hold between them."""
    return DECK & ~world["hands"][seat] & ~union(world["played_by"])  # type: ignore[no-any-return]


@helper
def may_hold(world: World, viewer: Seat, other: Seat) -> CardSet:
    """All that `other` could hold, for all that `viewer` knows."""
    possible: CardSet = unseen_by(world, viewer) & ~world["ruled_out"][other]
    for third in range(4):
        if third != other:
            possible &= ~passed_between(world, viewer, third)
    return possible


@helper
def trick_winner(world: World) -> Seat:
    best = winning_card(world["led"], world["trick"])
    for seat in range(4):
        if holds(world["played_by"][seat], best):
            return seat
    return NOBODY


@compiled
def _replay(worlds: Worlds, plays: Ints) -> None:
    for i in range(len(plays)):
        worlds[0]["turn"] = plays[i, 0]
        _play(worlds[0], plays[i, 1])


@helper
def _pick(world: World, card: Card) -> None:
    seat, order = world["turn"], -world["picks_left"] % 3
    world["passes"][seat, order] = card
    world["hands"][seat] &= ~(1 << card)
    world["picks_left"] -= 1
    if order == 2:
        world["turn"] = (seat + 1) % 4
    if not world["picks_left"]:
        for receiver in range(4):
            world["hands"][receiver] |= incoming(world, receiver)
            if holds(world["hands"][receiver], TWO_OF_CLUBS):
                world["turn"] = receiver


@helper
def _play(world: World, card: Card) -> None:
    seat, laws, played = world["turn"], world["rules"], union(world["played_by"])
    leads = world["led"] == NO_CARD
    discards = not leads and suit_of(card) != suit_of(world["led"])
    if discards or (leads and not hearts_broken(laws, played)):
        # A seat cannot be holding a card that would have made this play illegal.
        for other in range(52):
            if not holds(legal_plays(laws, 1 << card | 1 << other, played, world["led"]), card):
                world["ruled_out"][seat] |= 1 << other
    if leads:
        world["led"] = card
        world["leads"] |= 1 << card
    if discards:
        world["discards"] |= 1 << card

    world["hands"][seat] &= ~(1 << card)
    world["played_by"][seat] |= 1 << card
    world["trick"] |= 1 << card
    world["turn"] = (seat + 1) % 4
    if world["trick"].bit_count() == 4:
        winner = trick_winner(world)
        world["taken"][winner] |= world["trick"]
        world["trick"], world["led"] = 0, NO_CARD
        world["turn"] = winner if scoring_cards(laws) & ~union(world["taken"]) else NOBODY

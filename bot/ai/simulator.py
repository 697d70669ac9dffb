"""Many worlds at once: made, dealt, stepped and scored."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.ai.compiled import Kernel, compiled
from bot.ai.world import (
    WORLD,
    Floats,
    Ints,
    Worlds,
    hand_size,
    legal_cards,
    move_on,
    open_play,
    play_card,
)
from bot.engine.cards import NO_CARD, Card, holds, lowest, set_of
from bot.engine.play import round_points
from bot.engine.rules import MAX_PLAYERS, PASS_SIZE, Direction, Rules
from bot.engine.seats import NOBODY
from bot.engine.views import SeatView
from bot.levels import Aim

EVERY_CHOICE = MAX_PLAYERS * PASS_SIZE + 52


def blank_worlds(rules: Rules, direction: Direction, aim: Aim, count: int = 1) -> Worlds:
    """First rounds, not yet dealt."""
    worlds, steps = np.zeros(count, WORLD), rules.steps(direction)
    worlds["rules"] = rules.for_round
    worlds["to_win"] = aim is Aim.WIN
    worlds["number"] = 1
    worlds["steps"] = steps or 0
    worlds["picks_left"] = rules.players * len(steps)
    worlds["passes"] = worlds["led"] = NO_CARD
    return worlds


def as_seen(view: SeatView, aim: Aim, picked: Sequence[Card] = ()) -> Worlds:
    """One world that holds only what this seat knows: the other hands are empty.

    `picked` is the part of a pass that it has chosen so far.
    """
    public, seat, rules = view.public, view.seat, view.public.rules
    # Earlier in a game the network wins more by playing for points than by minding the totals.
    worlds = blank_worlds(rules, public.direction, aim if public.may_end_the_game else Aim.POINTS)
    world = worlds[0]
    world["number"] = public.number
    world["scores"][: rules.players] = public.scores
    if public.is_passing:
        world["passes"][seat, : len(picked)] = picked
        world["picks_left"] -= len(picked)
    else:
        for order, step in enumerate(rules.steps(public.direction)):
            world["passes"][seat, order] = view.passed[order]
            world["passes"][(seat - step) % rules.players, order] = view.received[order]
        world["picks_left"] = 0
        _replay(worlds, np.array(public.plays, np.int64).reshape(-1, 2))
    world["hands"][seat] = view.hand & ~set_of(picked)
    world["turn"] = seat
    return worlds


def after_each(choices: Sequence[Sequence[Card]], worlds: Worlds) -> Worlds:
    """All the worlds after the first choice, then all after the second, and so on."""
    after = np.tile(worlds, len(choices))
    for cards in np.array(choices).T:
        advance(after, cards.repeat(len(worlds)))
    return after


def play_out(
    worlds: Worlds, choose: Callable[[Worlds], Ints], most_choices: int = EVERY_CHOICE
) -> None:
    """Play every world on, asking `choose` for a card in each world that has a choice."""
    for _ in range(most_choices):
        open_ = np.flatnonzero(worlds["turn"] != NOBODY)
        if not len(open_):
            return
        cards = np.full(len(worlds), NO_CARD)
        cards[open_] = choose(worlds.take(open_))
        advance(worlds, cards)


@Kernel
def deal(i: int, worlds: Worlds, dice: Floats) -> None:
    """Fill a blank world's hands. `dice` has 52 numbers from 0 to 1 for each."""
    world = worlds[i]
    deck = world["rules"].deck
    for dealt in range(deck.bit_count()):
        rest = deck
        for _ in range(min(int(dice[i, dealt] * deck.bit_count()), deck.bit_count() - 1)):
            rest &= rest - 1
        world["hands"][dealt // hand_size(world)] |= 1 << lowest(rest)
        deck &= ~(1 << lowest(rest))
    if not world["picks_left"]:
        open_play(world)
        move_on(world, np.int64(NO_CARD))  # type: ignore[arg-type]


@Kernel
def advance(i: int, worlds: Worlds, cards: Ints) -> None:
    """Play a card, unless it is `NO_CARD`, in each world; then every forced card after it."""
    move_on(worlds[i], cards[i])


@Kernel
def write_legal(i: int, worlds: Worlds, legal: NDArray[np.bool_]) -> None:
    cards = legal_cards(worlds[i])
    for card in range(52):
        legal[i, card] = holds(cards, card)


@Kernel
def write_points(i: int, worlds: Worlds, scored: Floats) -> None:
    world = worlds[i]
    for seat in range(world["rules"].players):
        scored[i, seat] = round_points(world["rules"], world["taken"], seat)


@compiled
def _replay(worlds: Worlds, plays: Ints) -> None:
    for i in range(len(plays)):
        worlds[0]["turn"] = plays[i, 0]
        play_card(worlds[0], plays[i, 1])

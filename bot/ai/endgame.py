"""Exact counts: cards that are certain to win the game, or to lose it, for all that a seat can see.

The count deals no hands. It lets each other seat play any card that it could be holding, so a
certainty holds however the cards lie and however the others play. What it cannot finish within
its budget is simply not certain.
"""

import numpy as np

from bot.ai.compiled import compiled, helper
from bot.ai.simulator import advance
from bot.ai.standings import Totals, totals, totals_if, write_worths
from bot.ai.world import (
    World,
    Worlds,
    can_shoot,
    hand_size,
    legal_cards,
    may_hold,
    play_card,
    seat_after,
    untaken,
)
from bot.engine.cards import CardSet, each, lowest, set_of
from bot.engine.play import ends_game, face_points, scoring_cards
from bot.engine.rules import MAX_PLAYERS
from bot.engine.seats import NOBODY, Seat
from bot.engine.views import SeatView

COUNTED_CARDS = 16
"""With more than this still to play, the count looks no further than the end of the trick."""


def sound_cards(view: SeatView, seen: Worlds, budget: int) -> CardSet:
    """The legal cards that no count rules out.

    `seen` is the view as a world, and `budget` the most positions to look at for each card.
    """
    public, rules = view.public, view.public.rules
    sound = view.legal
    if seen["to_win"][0] and not public.is_passing:
        sound = _best_for_the_game(seen, sound, budget)
    is_last = len(public.trick.cards) == rules.players - 1
    if is_last and not scoring_cards(rules.for_round) & ~public.played:
        sound = _best_to_settle_the_round(seen, sound)
    return sound


def _best_for_the_game(seen: Worlds, cards: CardSet, budget: int) -> CardSet:
    """Those that are certain to win; failing those, all that are not certain to lose."""

    def certain(to_win: bool) -> CardSet:
        return set_of(card for card in each(cards) if _is_certain(seen, card, to_win, budget))

    return certain(to_win=True) or cards & ~certain(to_win=False) or cards


def _best_to_settle_the_round(seen: Worlds, cards: CardSet) -> CardSet:
    """The last points are in this trick, so each card's worth is known."""
    played = np.array(each(cards))
    after, worths = seen.repeat(len(played)), np.zeros((len(played), MAX_PLAYERS), np.float32)
    advance(after, played)
    write_worths(after, worths)
    own = worths[:, seen["turn"][0]]
    return set_of(played[own == own.max()].tolist())


@compiled
def _is_certain(seen: Worlds, card: int, to_win: bool, budget: int) -> bool:
    """A depth-first search. To win, one of our cards will do; otherwise every card must."""
    me, cards_left = seen[0]["turn"], untaken(seen[0]).bit_count()
    path, untried = np.empty(cards_left + 1, seen.dtype), np.zeros(cards_left + 1, np.int64)
    path[0], untried[0] = seen[0], 1 << card
    depth = 0
    for _ in range(budget):
        card = lowest(untried[depth])
        untried[depth] &= ~(1 << card)
        path[depth + 1] = path[depth]
        world = path[depth + 1]
        play_card(world, card)

        trick_ended = world["trick"] == 0
        certain = not _can_be_dealt(world, me) or _is_settled(world, me, to_win)
        too_deep = trick_ended and untaken(world).bit_count() > COUNTED_CARDS
        if not certain and world["turn"] != NOBODY and not too_deep:
            depth += 1
            untried[depth] = (
                legal_cards(world) if world["turn"] == me else may_hold(world, me, world["turn"])
            )
            continue
        # Hand the verdict back up, as far as a position that it does not decide.
        while not untried[depth] or certain == (to_win and path[depth]["turn"] == me):
            if depth == 0:
                return certain
            depth -= 1
    return False


@helper
def _can_be_dealt(world: World, me: Seat) -> bool:
    """Hall's condition: every group of seats has at least as many possible cards as it needs."""
    others = world["rules"].players - 1
    for group in range(1, 1 << others):
        possible = needed = 0
        for other in range(others):
            if group >> other & 1:
                seat = seat_after(world, me, other + 1)
                possible |= may_hold(world, me, seat)
                needed += hand_size(world) - world["played_by"][seat].bit_count()
        if possible.bit_count() < needed:
            return False
    return True


@helper
def _is_settled(world: World, me: Seat, to_win: bool) -> bool:
    """Whether the game ends that way wherever the cards that are left go, moons included."""
    rules, left = world["rules"], untaken(world)
    most, least = (
        face_points(rules, left & rules.penalties),
        face_points(rules, left & rules.bonuses),
    )
    if not _holds_within(world, me, to_win, totals(world), least, most):
        return False
    for side in range(rules.sides if most else 0):
        if can_shoot(world, side):
            after_moon = totals_if(world, side, left & rules.penalties)
            if not _holds_within(world, me, to_win, after_moon, least, 0):
                return False
    return True


@helper
def _holds_within(world: World, me: Seat, to_win: bool, now: Totals, least: int, most: int) -> bool:
    """Whether it holds although any total may yet change by `least` to `most` points."""
    rules = world["rules"]
    if not ends_game(rules, world["number"], max(now) + least):
        return False
    best_rival = max(now)
    for side in range(rules.sides):
        if side != me % rules.sides:
            best_rival = min(best_rival, now[side])
    if to_win:
        return now[me] + most <= best_rival + least
    return now[me] + least > best_rival + most

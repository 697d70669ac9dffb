"""Cards that no sensible player would choose, however close the network or a search finds them."""

from collections.abc import Callable

from bot.engine.cards import (
    DECK,
    QUEEN_OF_SPADES,
    CardSet,
    each,
    set_of,
    suit_of,
    whole_suit,
)
from bot.engine.play import face_points, scoring_cards, winning_card
from bot.engine.seats import Seat
from bot.engine.views import SeatView


def sensible_cards(view: SeatView, *, minding_the_game: bool = False) -> CardSet:
    """The legal cards, less the blunders; never none."""
    cards = view.legal
    if view.public.is_passing:
        return cards
    for_the_game = [_ending_a_lost_game] if minding_the_game else []
    blunders: list[Callable[[SeatView], CardSet]] = [
        *for_the_game,
        _taking_ones_own_queen,
        _letting_a_moon_through,
        _leading_a_dead_suit,
    ]
    for blunder in blunders:
        cards = cards & ~blunder(view) or cards
    return cards


def _taking_ones_own_queen(view: SeatView) -> CardSet:
    if not _is_last(view) or _holders_of_penalties(view) <= {view.seat}:
        return 0  # it may be shooting
    return _winners(view) & view.public.rules.for_round.penalties & 1 << QUEEN_OF_SPADES


def _letting_a_moon_through(view: SeatView) -> CardSet:
    """Once one seat has half of the points and all so far, stopping it is worth a single heart."""
    public, laws = view.public, view.public.rules.for_round
    if not _is_last(view) or _holders_of_penalties(view) != {public.trick.winner}:
        return 0
    if (
        2 * face_points(laws, public.taken[public.trick.winner] & laws.penalties)
        < laws.penalty_points
    ):
        return 0
    in_trick = set_of(public.trick.cards)
    stoppers = set_of(
        card
        for card in each(_winners(view))
        if (taken := (in_trick | 1 << card) & laws.penalties).bit_count() == 1
        and taken != 1 << QUEEN_OF_SPADES
    )
    return view.legal & ~stoppers


def _leading_a_dead_suit(view: SeatView) -> CardSet:
    """Everyone would discard on it, and another card is sure to lose the lead."""
    public, laws = view.public, view.public.rules.for_round
    unseen = DECK & ~view.hand & ~public.played
    wants_a_trick = (
        len(_holders_of_penalties(view)) < 2
        or scoring_cards(laws) & ~laws.penalties & ~public.played
    )
    if public.trick.cards or wants_a_trick or not unseen & laws.penalties:
        return 0
    rivals = {card: unseen & whole_suit(suit_of(card)) for card in each(view.legal)}
    has_a_safe_card = any(theirs and not theirs % (1 << card) for card, theirs in rivals.items())
    return set_of(card for card, theirs in rivals.items() if not theirs) if has_a_safe_card else 0


def _ending_a_lost_game(view: SeatView) -> CardSet:
    """It takes another seat to the target, with too few points left to catch the leader."""
    public, rules, laws = view.public, view.public.rules, view.public.rules.for_round
    if not _is_last(view) or not rules.target or rules.ends_game(public.number, public.totals):
        return 0
    totals, victim, in_trick = public.totals, public.trick.winner, set_of(public.trick.cards)
    behind = totals[view.seat] - min(
        totals[seat] for seat in view.public.rules.seats if seat != victim
    )
    return set_of(
        card
        for card in each(view.legal & ~_winners(view))
        if totals[victim] + face_points(laws, in_trick | 1 << card) >= rules.target
        and 3 * behind > face_points(laws, laws.penalties & ~public.played & ~(1 << card))
    )


def _is_last(view: SeatView) -> bool:
    return len(view.public.trick.cards) == 3


def _winners(view: SeatView) -> CardSet:
    """The legal cards that beat the trick so far."""
    trick = view.public.trick
    best = winning_card(trick.led, set_of(trick.cards))
    return view.legal & whole_suit(suit_of(best)) & -(1 << best)


def _holders_of_penalties(view: SeatView) -> set[Seat]:
    penalties = view.public.rules.for_round.penalties
    return {seat for seat in view.public.rules.seats if view.public.taken[seat] & penalties}

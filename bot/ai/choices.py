"""A choice of cards. Importing this compiles nothing."""

from bot.engine.cards import Card, set_of, suit_of
from bot.engine.rules import Direction
from bot.engine.views import SeatView

type Choice = tuple[Card, ...]
"""Three cards for a pass, one for a play."""


def amounts_to_the_same(view: SeatView, one: Choice, other: Choice) -> bool:
    """Two cards are as good as each other if they cost the same and no rival lies between."""
    public = view.public
    if public.is_passing:
        return one == other if public.direction is Direction.SCATTER else set(one) == set(other)
    low, high = sorted((*one, *other))
    rivals = public.rules.deck & ~view.hand & ~public.played | set_of(public.trick.cards)
    between = (1 << high) - (1 << low)
    same_cost = public.rules.costs[low] == public.rules.costs[high]
    return suit_of(low) == suit_of(high) and same_cost and not rivals & between

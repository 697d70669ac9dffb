"""Teaches Numba the engine's own rule functions, so that no rule is written twice."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from numba.extending import intrinsic, overload_method, register_jitable

from bot.engine import cards, play

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """An entry point. Not cached: a cache would outlive a change to the engine's rules."""
    return numba.njit(function, nogil=True, error_model="numpy")  # type: ignore[no-any-return]


def helper(function: F) -> F:
    """Callable from compiled code. It may not allocate, which saves counting references."""
    register_jitable(_nrt=False, error_model="numpy")(function)
    return function


def _count_ones(_: Any, number: Any) -> Any:
    return number(number), lambda _context, builder, _signature, args: builder.ctpop(args[0])


def _count_leading_zeros(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(numba.boolean, False))

    return number(number), emit


_ones, _leading_zeros = intrinsic(_count_ones), intrinsic(_count_leading_zeros)
overload_method(numba.types.Integer, "bit_count")(lambda n: lambda n: _ones(n))
overload_method(numba.types.Integer, "bit_length")(lambda n: lambda n: 64 - _leading_zeros(n))

for _rule in (
    *(
        cards.suit_of,
        cards.rank_of,
        cards.whole_suit,
        cards.holds,
        cards.lowest,
        cards.above,
        cards.below,
    ),
    *(play.hearts_broken, play.legal_plays, play.winning_card, play.obligation, play.taken_by_side),
    *(play.scoring_cards, play.face_points, play.shooter, play.round_points),
):
    helper(_rule)

"""How the AI uses Numba. It compiles the engine's own rule functions, so none is written twice."""

import hashlib
import logging
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numba
import numba.extending
import numpy as np

from bot.engine import cards, play

log = logging.getLogger(__name__)


_entry_points: list[Any] = []


def compiled[F: Callable[..., Any]](function: F) -> F:
    """Callable from Python. It is compiled at its first call, and runs without the GIL."""
    _entry_points.append(numba.njit(function, nogil=True, error_model="numpy"))
    return _entry_points[-1]  # type: ignore[no-any-return]


def helper[F: Callable[..., Any]](function: F) -> F:
    """Callable from compiled code. It may not allocate, which saves counting references."""
    numba.extending.register_jitable(_nrt=False, error_model="numpy")(function)
    return function


class Kernel:
    """Turns `function(i, *arrays)` into a loop over the rows of the first array.

    Rows must not depend on each other, because training runs the same function on a GPU, with a
    thread for each row.
    """

    def __init__(self, function: Callable[..., None]) -> None:
        self.for_row = helper(function)

        def loop(arrays: Any) -> None:
            for i in range(len(arrays[0])):
                function(i, *arrays)

        loop.__qualname__ = function.__qualname__  # names its files in the cache
        self._loop = compiled(loop)

    def __call__(self, *arrays: Any) -> None:
        self._loop(arrays)


def user_cache() -> Path:
    """Where the command-line tools keep compiled code."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 (never raises)
    return Path(caches, "discord-hearts")


def cache_in(folder: Path) -> None:
    """Keep compiled code on disk, which saves seconds at the next start.

    Numba notices a change only in an entry point's own file, and so would miss one to the rules.
    Each version of the sources therefore gets a folder of its own.
    """
    version = hashlib.sha256(f"{numba.__version__} {np.__version__}".encode())
    for package in (Path(__file__).parent, Path(play.__file__).parent):
        for source in sorted(package.glob("*.py")):
            version.update(source.read_bytes())
    folder /= version.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        log.warning("Cannot write to %s (%s), so the AI compiles at each start", folder, error)
        return
    numba.config.CACHE_DIR = str(folder)
    for entry_point in _entry_points:
        entry_point.enable_caching()


def add_bit_methods(extending: Any) -> None:
    """Give Numba the two methods of `int` that sets of cards rely on, each as one instruction.

    `extending` is `numba.extending`, or its counterpart for GPUs.
    """

    def count_ones(_: Any, number: Any) -> Any:
        return number(number), lambda _context, builder, _signature, args: builder.ctpop(args[0])

    def count_leading_zeros(_: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return builder.ctlz(args[0], context.get_constant(numba.boolean, False))

        return number(number), emit

    ones, zeros = extending.intrinsic(count_ones), extending.intrinsic(count_leading_zeros)
    extending.overload_method(numba.types.Integer, "bit_count")(lambda n: lambda n: ones(n))
    extending.overload_method(numba.types.Integer, "bit_length")(lambda n: lambda n: 64 - zeros(n))


add_bit_methods(numba.extending)
for _rule in (
    *(cards.suit_of, cards.rank_of, cards.whole_suit, cards.holds, cards.lowest),
    *(cards.above, cards.below, play.hearts_broken, play.obligation, play.legal_plays),
    *(play.winning_card, play.scoring_cards, play.face_points, play.taken_by_side),
    *(play.shooter, play.round_points, play.ends_game),
):
    helper(_rule)

"""Places at the table."""

type Seat = int
"""Numbered clockwise from 0; "left" is the next seat."""

type BySeat = tuple[int, ...]

NOBODY: Seat = -1


def with_seat[T](by_seat: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    """A copy with one seat's entry replaced.

    >>> with_seat((0, 0, 0), 1, 26)
    (0, 26, 0)
    """
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])

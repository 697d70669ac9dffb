"""What a button does, written in its custom id, so that it outlives a restart."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.errors import Refusal

ANY_NUMBER = 2**63  # SQLite's limit


class Action(StrEnum):
    """These names stand in buttons that are already posted, so none may change."""

    JOIN = auto()
    LEAVE_LOBBY = auto()
    START = auto()
    CANCEL = auto()
    OPTIONS = auto()
    SET_OPTIONS = auto()
    SWITCH_TEAM = auto()
    MY_HAND = auto()
    TAKE_SEAT = auto()
    LET_IN = auto()
    TURN_AWAY = auto()
    REMATCH = auto()

    SELECT = auto()
    MOVE = auto()
    REFRESH = auto()
    COME_BACK = auto()
    AGREE_TO_STOP = auto()
    UNDO = auto()
    HINT = auto()
    AGREE_TO_PAUSE = auto()
    SPEED = auto()

    MORE = auto()
    SCORES = auto()
    RULES = auto()
    PAUSE = auto()
    ASK_TO_FORGET = auto()
    TABLE_LEADERBOARD = auto()

    SEND_HAND = auto()
    ASK_TO_LEAVE = auto()
    LEAVE = auto()
    STOP = auto()
    STOP_ALONE = auto()
    FORGET = auto()
    DISMISS = auto()

    LEADERBOARD = auto()
    HISTORY = auto()
    REVIEW = auto()
    DEALS = auto()
    RECORDS = auto()
    DAILY = auto()
    OTHERS = auto()
    REPLAY = auto()
    TRY_AGAIN = auto()
    LEARN = auto()
    LEARN_CARD = auto()

    ENTER = auto()
    ASK_TO_END = auto()
    END = auto()
    SEASON = auto()
    EXCLUDE = auto()
    VOID = auto()
    REMOVE = auto()


class Press(NamedTuple):
    """It names no seat: a press only ever acts for whoever made it.

    >>> Press(Action.MOVE, table_id=7, version=3, numbers=(36,)).custom_id
    'move:7:3:36'
    """

    action: Action
    table_id: int = 0
    version: int = 0
    """That of the presser's chair when the button was drawn."""
    numbers: tuple[int, ...] = ()

    @property
    def custom_id(self) -> str:
        return ":".join(map(str, (self.action, self.table_id, self.version, *self.numbers)))

    @classmethod
    def read(cls, custom_id: str) -> Press:
        try:
            action, *rest = custom_id.split(":")
            table_id, version, *numbers = parsed = [int(part) for part in rest]
            if all(0 <= number < ANY_NUMBER for number in parsed):
                return cls(Action(action), table_id, version, tuple(numbers))
        except ValueError:
            pass
        raise UnknownButton

    def below(self, *limits: int) -> tuple[int, ...]:
        """The numbers, if there is one under each limit."""
        pairs = zip(self.numbers, limits, strict=True)
        if len(self.numbers) != len(limits) or any(number >= limit for number, limit in pairs):
            raise UnknownButton
        return self.numbers


class UnknownButton(Refusal):
    pass

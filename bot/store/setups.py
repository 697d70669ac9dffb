"""A table's setup, to and from the columns of `tables`."""

import json
import sqlite3
from functools import lru_cache
from typing import Any

from bot.domain.setup import ClockPolicy, Place, Setup, Stakes
from bot.levels import Aim, Level
from bot.records import read_rules, write_rules

# Nearly all tables have one of a few sets of rules, and can share what those work out.
_shared_rules = lru_cache(256)(read_rules)


def setup_columns(setup: Setup) -> dict[str, Any]:
    return {
        "rules": write_rules(setup.rules),
        "level": setup.level,
        "stakes": setup.stakes,
        **setup.place._asdict(),
        **setup.clock._asdict(),
        "aim": setup.aim,
        "deals": setup.deals,
        "seating": json.dumps(setup.seating),
        "embargo": setup.embargo,
        "follows": setup.follows,
        "language": setup.language,
    }


def read_setup(row: sqlite3.Row) -> Setup:
    return Setup(
        rules=_shared_rules(row["rules"]),
        level=Level(row["level"]),
        stakes=Stakes(row["stakes"]),
        place=Place(row["guild_id"], row["channel_id"], bool(row["has_bot"])),
        clock=ClockPolicy(row["turn_seconds"], row["game_seconds"], bool(row["absence_forfeits"])),
        aim=Aim(row["aim"]),
        deals=row["deals"],
        seating=tuple(json.loads(row["seating"])),
        embargo=row["embargo"],
        follows=row["follows"],
        language=row["language"],
    )

"""`discord-hearts backup`."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import HostError
from bot.store.database import check_exists


def back_up(source: Path, copy: Path) -> None:
    """Write a consistent copy, while a bot is using the source or not."""
    check_exists(source)
    if copy.exists():
        raise HostError(f"{copy} already exists. Name a new file.")
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(copy.resolve()),))
    except sqlite3.Error as error:
        copy.unlink(missing_ok=True)
        raise HostError(f"Cannot copy {source} to {copy}: {error}.") from None

"""The real bot, with a time of day that runs as fast as the loopback Discord's."""

import os
import time
from datetime import UTC, datetime
from typing import NamedTuple


class FastClock(NamedTuple):
    began_at: float
    speed: float

    def __call__(self):
        return self.began_at + (time.time() - self.began_at) * self.speed


if __name__ == "__main__":
    import discord

    from bot.__main__ import main

    clock = FastClock(*map(float, os.environ["FAST_CLOCK"].split()))
    discord.utils.utcnow = lambda: datetime.fromtimestamp(clock(), UTC)
    main()

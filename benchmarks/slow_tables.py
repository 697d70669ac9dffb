"""What slow games cost between their turns: memory, and the time that a restart takes."""

import argparse
import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from benchmarks.load import COMPILING_SECONDS
from bot.domain.people import Person
from bot.domain.setup import LONGEST_CLOCK, ClockPolicy, Place, Setup
from bot.levels import Level
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.process import BotProcess
from tests.support.positions import CLASSIC
from tests.support.wound import WoundHall


def open_slow_games(path, tables):
    with WoundHall(path) as world:
        for n in range(1, tables + 1):
            setup = Setup(CLASSIC, Level.EASY, place=Place(n, n), clock=ClockPolicy(LONGEST_CLOCK))
            table = world.run(world.hall.open(setup, Person(2 * n, "one", n)))
            world.run(world.hall.join(table, Person(2 * n + 1, "other", n)))
            world.run(table.start(2 * n))


async def main(folder, tables):
    await asyncio.to_thread(open_slow_games, folder / "hearts.db", tables)
    async with LoopbackDiscord() as discord:
        began = time.time()
        async with BotProcess(discord, folder) as bot:
            await (await discord.run(1, discord.world.dm(1), "hearts rules")).answered.wait()
            seconds = time.time() - began
            await asyncio.sleep(COMPILING_SECONDS)
            figures = f"{bot.resident_mib():.0f} MiB, {discord.counts['requests']} requests"
            show(
                f"{tables} slow tables", f"first answer {seconds:.2f} s after the start, {figures}"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000)
    for tables in (0, 0, parser.parse_args().tables):  # the first run may have to compile
        with TemporaryDirectory() as folder:
            asyncio.run(main(Path(folder), tables))

"""Resident memory as games finish: one-round games of one human against `normal`."""

import argparse
import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess

AT_ONCE = 25
SERVERS = 50


async def main(folder, games):
    habits, numbers = Habits(card_seconds=0.06, pick_seconds=0.06), iter(range(1, games + 1))
    async with (
        LoopbackDiscord(limited=False) as discord,
        BotProcess(discord, folder, HEARTS_PACE=0) as bot,
    ):
        servers = [(await discord.new_channel()).guild_id for _ in range(SERVERS)]

        async def play_one_after_another():
            for number in numbers:
                party = Party(discord, 1, habits, number, mode="plus", passing="none")
                await party.play(discord.world.new_server_channel(servers[number % SERVERS]))
                if number % (games // 10) == 0:
                    show(f"After {number} games", f"{bot.resident_mib():.0f} MiB")
                    discord.forget_before(time.time() - 30)

        await asyncio.gather(*(play_one_after_another() for _ in range(AT_ONCE)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder), parser.parse_args().games))

"""How long a move waits while a void makes a busy server's ratings be worked out again."""

import argparse
import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import fill
from benchmarks.figures import milliseconds, show
from benchmarks.load import COMPILING_SECONDS
from tests.support.loopback.chaos import query
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess

ADMIN, TABLES = 1, 5


def give_each_result_a_table(path, guild_id):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE results SET table_id = id WHERE guild_id = ?", (guild_id,))
        database.execute(
            """INSERT INTO tables (id, opener_id, rules, level, turn_seconds, opened_at,
                holds_channel, ended_at, wake_at, ai_mu, seated, places)
            SELECT id, player_id, '{}', 'normal', 90, 0, 0, 0, NULL, 25,
                json_array(player_id, NULL, NULL, NULL),
                json_array(place, place % 4 + 1, (place + 1) % 4 + 1, (place + 2) % 4 + 1)
            FROM results WHERE guild_id = ?""",
            (guild_id,),
        )
        return database.execute("SELECT min(id), count(*) FROM tables").fetchone()


async def main(folder, results):
    async with LoopbackDiscord(limited=False) as discord:
        channel = discord.world.new_server_channel()
        await fill(folder / "hearts.db", results, channel.guild_id, ADMIN)
        first_game, games = give_each_result_a_table(folder / "hearts.db", channel.guild_id)
        async with BotProcess(discord, folder, HEARTS_PACE=0) as bot:
            await asyncio.sleep(COMPILING_SECONDS)
            habits = Habits(card_seconds=0.3, pick_seconds=0.3)
            parties = [Party(discord, 4, habits, seed, target=1000) for seed in range(TABLES)]
            playing = [asyncio.create_task(party.play()) for party in parties]
            await asyncio.sleep(10)

            asked = await discord.run(ADMIN, channel, "hearts-admin void", game=first_game)
            await asked.answered.wait()
            began, void = time.time(), asked.original.content.enabled["Void"]["custom_id"]
            await (await discord.press(ADMIN, asked.original, void)).answered.wait()
            while query(bot, "SELECT * FROM stale_ladders"):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            show(f"Rating {games} games again", f"{time.time() - began:.1f} s")
            presses = [press for party in parties for press in party.seen.presses]
            show(
                "A move, before", milliseconds([b - a for a, b in presses if began - 8 < a < began])
            )
            show("A move, meanwhile", milliseconds([b - a for a, b in presses if a > began]))
            for game in playing:
                game.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000)
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder), parser.parse_args().results))

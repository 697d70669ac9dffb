"""How long each slash command and button takes to answer, with a database of a given size."""

import argparse
import asyncio
import math
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from benchmarks.floor import measure_floor
from benchmarks.load import COMPILING_SECONDS
from bot.ai import beginner
from bot.assembly import opened_store
from bot.domain.people import Person
from bot.domain.setup import Place, Setup, Stakes
from bot.levels import Level
from bot.ui.buttons import Action
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess
from tests.support.positions import CLASSIC
from tests.support.wound import WoundHall

REPEATS = 7
LONG_GAMES = 5
MARATHON_PLAYER = 99
RESULTS_A_PLAYER = 50
YEAR = 365 * 24 * 60 * 60


async def fill(path, results, guild_id, user):
    """A year's results, a tenth of them in one server. The user has ten times anyone's share."""
    async with opened_store(path):
        pass
    rng, now, players = Random(0), time.time(), results // RESULTS_A_PLAYER

    def result(number):
        player = 0 if rng.random() < 10 / players else rng.randrange(players)
        guild = guild_id if player < players // 10 else player % 1000
        when = now - YEAR * (1 - number / results)
        return (
            number + 1,
            player,
            guild,
            when,
            rng.randint(1, 4),
            rng.randint(20, 110),
            rng.randint(800, 1300),
        )

    with closing(sqlite3.connect(path)) as database, database:
        people = [(n, 10**6 + n if n else user) for n in range(players)]
        database.executemany("INSERT INTO players VALUES (?)", zip(range(players)))
        database.executemany("INSERT INTO identities (player_id, user_id) VALUES (?, ?)", people)
        database.executemany(
            """INSERT INTO results (table_id, player_id, guild_id, finished_at, place, points,
                rating_after, mode, seat, ranked, rounds, moons)
            VALUES (-?, ?, ?, ?, ?, ?, ?, 'classic', 0, 1, 10, abs(random() % 10) = 0)""",
            map(result, range(results)),
        )
        database.execute(
            "INSERT INTO names SELECT DISTINCT player_id, guild_id, 'name' FROM results"
        )
        database.execute(
            """INSERT INTO ratings SELECT guild_id, 1, mode, player_id, avg(rating_after) / 40, 2,
            count(*) FROM results GROUP BY 1, 3, 4"""
        )


def play_long_games(path, user):
    """Alone, to 1000 points. The last is left a few rounds from its end."""
    setup = Setup(CLASSIC.changed(target=1000), Level.EASY, Stakes.UNRANKED, Place())
    with WoundHall(path) as world:
        for stop_at in [math.inf] * LONG_GAMES + [900]:
            table = world.run(world.hall.open(setup, Person(user, "name")))
            while not (seen := world.call(table.overview)).outcome:
                if max(seen.round.scores) >= stop_at:
                    break
                hand = world.call(table.hand, user)
                world.run(table.move(user, hand.chair.version, beginner.choose(hand.own)))


class Stopwatch:
    def __init__(self, discord, user):
        self.discord, self.user, self.timings = discord, user, defaultdict(list)

    async def run(self, channel, command, **options):
        name = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        return await self._time(name, self.discord.run(self.user, channel, command, **options))

    async def press(self, label, message, name=None):
        custom_id = message.content.enabled[label]["custom_id"]
        return await self.press_id(custom_id, message, name or label)

    async def press_id(self, custom_id, message, name):
        return await self._time(name, self.discord.press(self.user, message, custom_id))

    async def _time(self, name, sending):
        interaction = await sending
        await interaction.answered.wait()
        self.timings[name].append(interaction.answered_at - interaction.made_at)
        await asyncio.sleep(0.15)
        return interaction.original


async def main(folder, results):
    floor = await measure_floor(folder, 0, presses_a_second=10, seconds=2)
    show("Baseline press", f"{1000 * median(floor.answer_seconds):.1f} ms")
    async with LoopbackDiscord(limited=False) as discord:
        party = Party(discord, 1, Habits(0.06, 0.06), 0, rounds=10)
        channel, (user,) = discord.world.new_server_channel(), party.users
        await fill(folder / "hearts.db", results, channel.guild_id, user)
        await asyncio.to_thread(play_long_games, folder / "hearts.db", MARATHON_PLAYER)
        async with BotProcess(discord, folder, HEARTS_PACE=0):
            await asyncio.sleep(COMPILING_SECONDS)
            await party.play(channel)
            watch, result = Stopwatch(discord, user), party.hand(user)
            began, review = time.time(), await watch.press("Review", result)
            while "## Review" not in review.content.text:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            show("Review of ten careless rounds", f"{time.time() - began:.1f} s")
            for _ in range(REPEATS):
                await _look_around(watch, channel, review)
                await _play_a_little(watch, channel, party)
            long_games = await _look_at_long_games(Stopwatch(discord, MARATHON_PLAYER))
            await _crowded(watch, channel, party)
            await watch.run(channel, "hearts daily")  # last, since it sets the expert to work
            for name, seconds in (watch.timings | long_games).items():
                show(name, f"{1000 * median(seconds):.1f} ms")


async def _look_around(watch, channel, review):
    for by in ("rating", "wins", "points a round", "moons", "daily"):
        await watch.run(channel, "leaderboard", by=by)
    await watch.press("Next", await watch.run(channel, "leaderboard", period="month"))
    for command in ("stats", "history", "rules", "settings", "preferences", "forget-me"):
        await watch.run(channel, f"hearts {command}")
    for label in ("All hands", "Download"):
        await watch.press(label, review)


async def _look_at_long_games(watch):
    dm = watch.discord.world.dm(watch.user)
    for table_id in range(1, LONG_GAMES + 1):
        history = await watch.run(dm, "hearts history")
        await watch.press_id(f"{Action.RECORDS}:{table_id}:0", history, "Download, from disk")
        await watch.press_id(f"{Action.DEALS}:{table_id}:0", history, "All hands")
        await watch.press_id(f"{Action.REPLAY}:{table_id}:0", history, "Replay")
    hand = await watch.run(dm, "hearts hand")
    for _ in range(REPEATS):
        await watch.press("Scores", await watch.press("More", hand))
    return {f"Games to 1000: {name}": seconds for name, seconds in watch.timings.items()}


async def _play_a_little(watch, channel, party):
    lobby = await watch.run(channel, "hearts start", practice=True)
    await watch.press("Start", lobby)
    hand = await watch.press("My hand", await watch.run(channel, "hearts status"))
    await watch.press("Hint", hand, "Hint, for a pass")
    for label in list(hand.content.enabled)[:3]:
        await watch.press(label, hand, "Picking a card")
    await watch.press("Pass", hand)
    await watch.press("Hint", hand)
    await watch.press(next(iter(hand.content.enabled)), hand, "Playing a card")
    for label in ("Undo", "Refresh"):
        await watch.press(label, hand)
    await watch.press("Scores", await watch.press("More", hand))
    for command in ("hand", "leave"):
        await watch.run(channel, f"hearts {command}")
    await watch.press("Stop game", await watch.run(channel, "hearts stop"))


async def _crowded(watch, channel, party):
    await watch.press("Start", await watch.run(channel, "hearts start", passing="none"))
    hand = party.hand(watch.user)
    for _ in range(REPEATS):
        for stranger in range(10):
            await watch.discord.run(stranger + 1, channel, "leaderboard", mode="classic")
        await watch.press(next(iter(hand.content.enabled)), hand, "A card, behind 10 leaderboards")
        await asyncio.sleep(0.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000)
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder), parser.parse_args().results))

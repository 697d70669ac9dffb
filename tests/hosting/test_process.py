"""The bot as a host runs it."""

import asyncio
import json
import socket
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import aiohttp
import pytest
import trustme

from bot.records import write_record
from tests.support.loopback.discord import TOKEN, LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess, environment
from tests.support.positions import CLASSIC, positions

BRISK = Habits(card_seconds=0.06, pick_seconds=0.06)


@pytest.fixture
async def discord():
    async with LoopbackDiscord(limited=False) as discord:
        yield discord


@pytest.fixture
def command(tmp_path, discord):
    async def run(*arguments, **settings):
        return await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", "bot", *arguments],
            env=environment(**{"DISCORD_API_URL": discord.url} | settings),
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def failure(finished):
    assert finished.returncode == 1
    assert "Traceback" not in finished.stderr
    return finished.stderr


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_with_no_token_it_says_how_to_get_one_and_names_the_demo(command, tmp_path):
    assert "demo" in failure(await command())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": "not-the-token"}, "Discord rejected DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "not-the-token\nx"}, "DISCORD_TOKEN has characters"),
        ({"HEARTS_PACE": "fast"}, "HEARTS_PACE"),
        ({"HEARTS_DATABASE": "."}, "Cannot write the database"),
        ({"HEARTS_DATABASE": "a-file/hearts.db"}, "Cannot write the database"),
        ({"HEARTS_DATABASE": "a-file"}, "not a database"),
    ],
)
async def test_a_bad_start_names_its_cause(command, tmp_path, settings, cause):
    (tmp_path / "a-file").write_text("Something else entirely, and long enough to be read.")
    message = failure(await command(**{"DISCORD_TOKEN": TOKEN} | settings))
    assert cause in message
    assert "the-token" not in message


async def test_an_api_that_is_not_there_is_named(command):
    async with LoopbackDiscord() as gone:
        pass
    assert gone.url in failure(await command(DISCORD_TOKEN=TOKEN, DISCORD_API_URL=gone.url))


async def test_commands_that_discord_rejects_are_not_blamed_on_the_network(command, discord):
    discord.api.rejects_commands = True
    assert "rejected the bot's commands" in failure(await command(DISCORD_TOKEN=TOKEN))


async def test_a_certificate_that_fails_is_named(command, tmp_path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=context) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
        message = failure(await command(DISCORD_TOKEN=TOKEN, DISCORD_API_URL=url))
    assert "certificate of 127.0.0.1 was refused" in message
    assert "network" not in message


async def test_a_running_bot_its_health_backup_rival_and_clean_stop(discord, command, tmp_path):
    port = free_port()

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/") as response:
            return response.status, await response.json()

    async with BotProcess(discord, tmp_path, HEARTS_PACE=0, HEARTS_HEALTH_PORT=port) as bot:
        party = Party(discord, 2, BRISK, 0, mode="plus", ai="easy")
        await party.sit_down()
        assert await health() == (200, {"connected": True, "tables": 1})

        rival = await command(DISCORD_TOKEN=TOKEN, HEARTS_DATABASE=bot.database)
        assert "Another bot" in failure(rival)
        assert (await command("backup", "copy.db", HEARTS_DATABASE=bot.database)).returncode == 0
        assert "exists" in failure(await command("backup", "copy.db", HEARTS_DATABASE=bot.database))
        with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
            assert copy.execute("SELECT count(*) FROM seats").fetchall() == [(2,)]

        assert await bot.stop() == 0
    log = bot.log.read_text()
    assert "oauth2/authorize" in log
    assert "Table 1 opened" in log
    assert not [word for word in (TOKEN, "Traceback", "ERROR", "WARNING") if word in log]
    assert "rebuilt: 0" in (await command("rebuild-ratings", HEARTS_DATABASE=bot.database)).stdout


async def test_a_game_goes_on_through_gateway_drops_and_expired_tokens(discord, tmp_path):
    discord.api.token_seconds = 0.2
    async with BotProcess(discord, tmp_path, HEARTS_PACE=0), asyncio.timeout(120):
        party = Party(discord, 2, BRISK, 0, mode="plus", ai="easy", passing="none")
        game = asyncio.create_task(party.play())
        while len(party.seen.first_seen) < 8:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await discord.gateway.drop()
        await game
    assert discord.gateway.resumes == 1
    assert discord.counts["error 50027"]
    assert [len(discord.world.dm(user).public()) for user in party.users] == [1, 1]


async def test_a_token_reset_in_mid_game_stops_the_bot_and_keeps_the_game(discord, tmp_path):
    async with BotProcess(discord, tmp_path, HEARTS_PACE=0) as bot, asyncio.timeout(120):
        party = Party(discord, 2, BRISK, 0, mode="plus", ai="easy")
        discord.token = "another-token"
        await party.sit_down()
        assert await bot.process.wait() == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.log.read_text()
    with closing(sqlite3.connect(bot.database)) as database:
        assert database.execute("SELECT ended_at, holds_channel FROM tables").fetchall() == [
            (None, 1)
        ]


def test_replay_holds_a_conversation_and_repeats_itself_with_a_seed(player):
    arguments = [sys.executable, "-m", "bot", "replay", "-", "--advise", "normal", "--seed", "3"]
    pipe = subprocess.PIPE
    with subprocess.Popen(arguments, stdin=pipe, stdout=pipe, text=True, env=environment()) as bot:

        def ask(line):
            print(line, file=bot.stdin, flush=True)
            return json.loads(bot.stdout.readline())

        for round_ in list(positions(1, CLASSIC))[:20]:
            answer = ask(write_record(round_))
            assert answer == ask(write_record(round_))
            assert set(answer["advice"].split()) <= set(answer["legal"].split())
            assert len(answer["advice"].split()) == (3 if round_.public.is_passing else 1)
        assert "line 41" in ask("nonsense")["error"]
        bot.stdin.close()
        assert bot.wait() == 1


async def test_files_that_are_not_there_are_named(command, tmp_path):
    assert "no database" in failure(await command("rebuild-ratings", HEARTS_DATABASE="typo.db"))
    assert not list(tmp_path.iterdir())
    assert "missing.jsonl" in failure(await command("replay", "missing.jsonl"))
    assert "no database" in failure(await command("backup", "copy.db"))

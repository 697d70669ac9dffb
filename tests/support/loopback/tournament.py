"""A tournament played through kills and faults, then checked."""

import asyncio
import signal
import time
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

from tests.support import shown
from tests.support.loopback.chaos import CLUMSY, query
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Party
from tests.support.loopback.process import BotProcess

STYLES = 5
ADMIN = 1


async def run_tournament(folder, players, kills, rounds, seed=0):
    """Returns some counts. Raises `AssertionError` if any promise was broken."""
    rng = Random(seed)
    async with (
        LoopbackDiscord(latency=0.02, seed=seed, speed=10) as discord,
        BotProcess(discord, folder, HEARTS_PACE=0) as bot,
        asyncio.timeout(120 + 5 * players),
        asyncio.TaskGroup() as group,
    ):
        channel, in_public = await discord.new_channel(), []
        channel.watchers.append(
            lambda m: m in channel.public() and in_public.append(m.content.text)
        )
        await _answer(discord.run(ADMIN, channel, "hearts tournament", rounds=rounds))
        discord.fault_rate = 0.05
        habits = (replace(CLUMSY, clumsiness=0, favourite=n % STYLES) for n in range(players))
        parties, playing = [Party(discord, 1, own, seed) for own in habits], []
        for kill in range(kills):
            for party in parties[kill * players // kills : (kill + 1) * players // kills]:
                playing.append(group.create_task(party.enter(channel)))
            await asyncio.sleep(rng.uniform(2, 5))
            await _kill(discord, bot)
        await asyncio.gather(*playing)
        discord.fault_rate = 0

        async def press(user, label, message=None):
            message = message or next(m for m in channel.public() if label in m.content.enabled)
            custom_id = message.content.enabled[label]["custom_id"]
            return await _answer(discord.press(user, message, custom_id))

        (cheat,) = parties[0].users
        score = await press(cheat, "Play")
        assert "still playing" in (await press(cheat, "Review", score)).content.text
        await press(
            cheat, "Forget me", await _answer(discord.run(cheat, channel, "hearts forget-me"))
        )
        await _kill(discord, bot)
        assert "one try" in (await press(cheat, "Play")).content.text

        await press(ADMIN, "End now", await press(ADMIN, "End"))
        while query(bot, "SELECT * FROM tournaments WHERE NOT announced"):
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            await _kill(discord, bot)
        await asyncio.sleep(1)

    assert "ERROR bot" not in bot.log.read_text(), bot.log.read_text()
    (result,) = [m.content.text for m in channel.public() if "🏆" in m.content.text]
    assert f"{players - 1} finished" in result, result
    assert not shown.cards_in(" ".join(in_public))
    assert query(bot, "SELECT count(*) FROM tables") == [(players,)]
    assert len(query(bot, "SELECT DISTINCT data FROM events WHERE kind = 'deal'")) == rounds
    return discord.counts + Counter({"ways of playing": _check_same_play_same_replies(bot)})


def _check_same_play_same_replies(bot):
    logs = defaultdict(list)
    for table_id, data in query(bot, "SELECT table_id, data FROM events WHERE kind = 'move'"):
        logs[table_id].append(data)
    by_own_moves = defaultdict(set)
    for log in logs.values():
        # The seats pass in any order, so the passes are compared as a set.
        plays = tuple(data for data in log if data.count(",") == 2)
        by_own_moves[tuple(data for data in log if '"human"' in data)].add((frozenset(log), plays))
    assert all(len(games) == 1 for games in by_own_moves.values())
    assert 1 < len(by_own_moves) < len(logs)
    return len(by_own_moves)


async def _kill(discord, bot):
    discord.counts["kills"] += 1
    await bot.stop(signal.SIGKILL)
    discord.forget_before(time.time() - 60)
    await bot.start()
    await bot.connected()


async def _answer(sending):
    interaction = await sending
    await interaction.answered.wait()
    return interaction.original

"""Runs the baseline bot, so that each timing can stand beside it."""

import asyncio
import time
from typing import NamedTuple

from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.process import BotProcess


class Floor(NamedTuple):
    start_seconds: float
    answer_seconds: list[float]
    cpu_a_message: float
    resident_mib: float


async def measure_floor(folder, latency, presses_a_second, seconds):
    began = time.time()
    async with (
        LoopbackDiscord(latency) as discord,
        BotProcess(discord, folder, module="benchmarks.floor_bot") as bot,
    ):
        message = discord.world.post(discord.world.dm(1), {})
        await (await discord.press(1, message, "0")).answered.wait()
        started, cpu, presses = time.time() - began, bot.cpu_seconds(), []
        for _ in range(int(presses_a_second * seconds)):
            presses.append(asyncio.create_task(discord.press(1, message, "0")))
            await asyncio.sleep(1 / presses_a_second)
        await asyncio.sleep(1)
        answers = [
            one.answered_at - one.made_at - latency for one in await asyncio.gather(*presses)
        ]
        return Floor(started, answers, (bot.cpu_seconds() - cpu) / len(presses), bot.resident_mib())

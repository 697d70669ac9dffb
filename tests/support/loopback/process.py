"""The bot as a real process."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from bot.ai.compiled import user_cache
from tests.support.loopback.discord import TOKEN

PROJECT = Path(__file__).parents[3]


def environment(**settings):
    """This one's, without any setting that describes a real bot."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "HEARTS_"))}
    return inherited | {"PYTHONPATH": str(PROJECT)} | {k: str(v) for k, v in settings.items()}


class BotProcess:
    def __init__(self, discord, folder, module="bot", shares_compiled_code=True, **settings):
        self.database = folder / "hearts.db"
        self.log = folder / "bot.log"
        self.process = None
        # Compiling takes each new process many seconds, so they share what it makes.
        user_cache().mkdir(parents=True, exist_ok=True)
        if shares_compiled_code and not (folder / "numba-cache").exists():
            (folder / "numba-cache").symlink_to(user_cache())
        self._discord, self._folder, self._module = discord, folder, module
        if discord.clock.speed != 1:
            self._module = "tests.support.loopback.fast_bot"
            settings["FAST_CLOCK"] = " ".join(map(str, discord.clock))
        self._environment = environment(
            **{"DISCORD_TOKEN": TOKEN, "DISCORD_API_URL": discord.url} | settings,
            HEARTS_DATABASE=self.database,
        )

    async def __aenter__(self):
        await self.start()
        await self.connected()
        return self

    async def __aexit__(self, *exception):
        await self.stop(signal.SIGKILL)

    async def start(self):
        with self.log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self._module),
                env=self._environment,
                cwd=self._folder,
                stderr=log,
            )

    async def connected(self):
        try:
            await asyncio.wait_for(self._discord.gateway.connected.wait(), 60)
        except TimeoutError:
            raise AssertionError(f"The bot did not connect:\n{self.log.read_text()}") from None

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        status = await self.process.wait()
        self._discord.gateway.connected.clear()
        return status

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def resident_mib(self):
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

"""`discord-hearts demo`."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from rich.console import Console

from bot.ai.compiled import user_cache
from bot.ai.pool import AiPool
from bot.config import Settings
from bot.demo.drawing import draw
from bot.demo.offline import offline_bot
from bot.demo.reading import buttons, caption
from bot.demo.visitor import NotUnderstood, Visitor

WIDTH = 72
LEAST_SECONDS_A_LINE = 0.25

HELP = """[bold]The real bot, in an offline Discord.[/] Nothing is kept when you quit.
  [cyan]/hearts start[/]    opens a table, and [cyan]start[/] deals
                   try [cyan]/hearts start mode:plus ai:expert practice:true[/]
  [cyan]qs, 10h, hint[/]    a label presses its button ([cyan]review 2[/]: the second)
  [cyan]qs kh 2d pass[/]    picks three cards and passes them
  [cyan]/hearts learn, rules, daily, stats, history; /leaderboard; help; quit[/]"""


class Terminal:
    def __init__(self, env: simcord.Env, console: Console, folder: Path) -> None:
        self._env = env
        self._console = console
        self._folder = folder
        self._visitor = Visitor(env)

    async def converse(self) -> None:
        self._console.print(HELP)
        while True:
            asked_at = time.perf_counter()
            try:
                # Blocking is fine: the offline Discord's clock stands still until it is wound on.
                line = self._console.input("[bold]> [/]").strip()
            except EOFError:
                return
            if line.lower() in ("quit", "exit", "/quit"):
                return
            if line.lower() in ("help", "?", "/help", ""):
                self._console.print(HELP)
            else:
                await self._enter(line, time.perf_counter() - asked_at)

    async def play_unattended(self) -> None:
        for line in ("/hearts start", "Start"):
            await self._enter_aloud(line)
        while hand := self._visitor.hand():
            labels = [caption(button) for button in buttons(hand) if not button.disabled]
            if "Refresh" not in labels:
                break
            passing = any(button.label == "Pass" for button in buttons(hand))
            await self._enter_aloud(" ".join([*labels[:3], "Pass"] if passing else labels[:1]))
        await self._enter_aloud("/leaderboard")

    async def _enter_aloud(self, line: str) -> None:
        self._console.print(f"> {line}", style="bold")
        await self._enter(line, 0)

    async def _enter(self, line: str, seconds_passed: float) -> None:
        complaint = None
        with self._console.status(""):
            await self._env.advance_time(max(seconds_passed, LEAST_SECONDS_A_LINE))
            try:
                await self._visitor.type(line)
            except NotUnderstood as error:
                complaint = str(error)
        await self._show_news()
        if complaint:
            self._console.print(complaint, style="red", markup=False)

    async def _show_news(self) -> None:
        channel, member = self._visitor.channel, self._visitor.member
        name = f"#{channel.name}"
        for message in self._visitor.news():
            where = name if message.channel.id == channel.id else "DM"
            where += " · only you see this" if message.flags.ephemeral else ""
            self._console.print(
                draw(message, where, {channel.id: name, member.id: f"@{member.name}"})
            )
            for attachment in message.attachments:
                path = self._folder / attachment.filename
                await attachment.save(path)
                self._console.print(f"Saved, until you quit: {path}", style="dim", soft_wrap=True)


async def run_demo(*, auto: bool) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, WIDTH)
    with TemporaryDirectory(prefix="hearts-") as folder, AiPool(cache=user_cache()) as ai:
        with console.status("Waking the AI…"):
            await asyncio.wrap_future(ai.wake())
        # Built without reading the environment, which may describe a real bot.
        settings = Settings.model_construct(hearts_database=Path(folder, "demo.db"), hearts_pace=0)
        async with offline_bot(settings, ai) as env:
            terminal = Terminal(env, console, Path(folder))
            await env.settle()
            await (terminal.play_unattended() if auto else terminal.converse())

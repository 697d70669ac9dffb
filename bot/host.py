"""Wires the parts into a bot, and runs it until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import aiohttp
import discord
from aiohttp import web

from bot.ai.thinker import Thinker
from bot.config import Settings
from bot.errors import HostError
from bot.store import Store
from bot.store.database import Database
from bot.tables.coach import Coach
from bot.tables.daily import DailyGames
from bot.tables.hall import Hall
from bot.ui.client import HeartsClient, now
from bot.ui.delivery.failures import describe
from bot.ui.delivery.limiter import Limits

log = logging.getLogger(__name__)

NO_TOKEN = """DISCORD_TOKEN is not set. To get a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Under Bot, press Reset Token and copy it.
  3. Copy .env.example to .env, and paste the token after DISCORD_TOKEN=.
To try the bot with no account, run: make demo (or: discord-hearts demo)"""

REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN. Press Reset Token under Bot at"
    " https://discord.com/developers/applications, and use the new one."
)


@asynccontextmanager
async def assembled(
    settings: Settings, thinker: Thinker, limits: Limits, rng: Random | None = None
) -> AsyncIterator[HeartsClient]:
    """The whole bot, not yet connected to anything."""
    async with Database(settings.hearts_database) as database:
        hall = Hall(Store(database), thinker, now, settings.hearts_pace, rng)
        api_url = str(settings.discord_api_url).rstrip("/") if settings.discord_api_url else None
        client = HeartsClient(
            hall,
            Coach(hall, thinker),
            DailyGames(hall, thinker),
            settings.hearts_turn_seconds,
            limits,
            api_url,
        )
        try:
            yield client
        finally:
            await client.stop_playing()


async def serve(settings: Settings) -> None:
    if not settings.discord_token:
        raise HostError(NO_TOKEN)
    token = settings.discord_token.get_secret_value().strip()
    if not (token.isascii() and token.isprintable()):
        raise HostError("DISCORD_TOKEN has characters that no token has. Copy it again.")

    async with AsyncExitStack() as stack:
        thinker = stack.enter_context(Thinker())
        client = await stack.enter_async_context(assembled(settings, thinker, Limits()))
        if settings.hearts_health_port:
            await stack.enter_async_context(_health_check(client, settings.hearts_health_port))
        async with client:
            running = asyncio.create_task(_connect(client, token, thinker))
            rejected = asyncio.create_task(_fail_when_logged_out(client))
            ends = [running, rejected, _on_stop_signal()]
            ended, waiting = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            await client.stop_playing()
            for end in waiting:
                end.cancel()
            for end in ended:
                end.result()
    log.info("Stopped. Running games resume at the next start.")


async def rebuild_ratings(settings: Settings) -> int:
    async with Database(settings.hearts_database) as database:
        return await Store(database).results.rebuild_ratings()


async def _connect(client: HeartsClient, token: str, thinker: Thinker) -> None:
    try:
        await client.login(token)
        _calm_the_collector(after=thinker.wake())
        await client.connect()
    except discord.LoginFailure:
        raise HostError(REJECTED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        cause = f"Discord closed the connection (code {closed.code})."
        raise HostError(REJECTED_TOKEN if closed.code == 4004 else cause) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise HostError(
            f"Cannot reach Discord at {discord.http.Route.BASE} ({describe(error)})."
            " Check the network, and DISCORD_API_URL if you set it."
        ) from None


async def _fail_when_logged_out(client: HeartsClient) -> None:
    await client.services.courier.wire.logged_out.wait()
    raise HostError(REJECTED_TOKEN)


def _calm_the_collector(after: Future[None]) -> None:
    """Numba leaves so many objects that a full collection would stall every table at once."""
    gc.set_threshold(2000, 10, 30)
    after.add_done_callback(lambda _: gc.freeze())


def _on_stop_signal() -> asyncio.Future[None]:
    loop = asyncio.get_running_loop()
    stopping = loop.create_future()

    def stop() -> None:
        if not stopping.done():
            stopping.set_result(None)

    # Not `add_signal_handler`, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    return stopping


@asynccontextmanager
async def _health_check(client: HeartsClient, port: int) -> AsyncIterator[None]:
    async def report(request: web.Request) -> web.Response:
        tables = await client.services.store.tables.count_open()
        connected = client.is_connected
        return web.json_response(
            {"connected": connected, "tables": tables}, status=200 if connected else 503
        )

    app = web.Application()
    app.add_routes([web.get("/", report), web.get("/health", report)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except OSError as error:
            raise HostError(f"Cannot use HEARTS_HEALTH_PORT {port}: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()

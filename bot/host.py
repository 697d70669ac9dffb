"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from concurrent.futures import Future
from contextlib import AsyncExitStack

import aiohttp
import discord

from bot.ai.pool import AiPool
from bot.assembly import assembled, opened_store
from bot.club import scorekeeper
from bot.config import Settings
from bot.errors import HostError
from bot.health import health_check
from bot.store.database import check_exists
from bot.ui.client import HeartsClient
from bot.ui.delivery.failures import describe
from bot.ui.delivery.limiter import Limits
from bot.ui.redaction import keep_people_out_of_logs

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


async def serve(settings: Settings) -> None:
    if not settings.discord_token:
        raise HostError(NO_TOKEN)
    token = settings.discord_token.get_secret_value().strip()
    if not (token.isascii() and token.isprintable()):
        raise HostError("DISCORD_TOKEN has characters that no token has. Copy it again.")

    keep_people_out_of_logs()
    async with AsyncExitStack() as stack:
        ai = stack.enter_context(AiPool(cache=settings.hearts_database.parent / "numba-cache"))
        client = await stack.enter_async_context(assembled(settings, ai, Limits()))
        if settings.hearts_health_port:
            await stack.enter_async_context(health_check(client, settings.hearts_health_port))
        async with client:
            running = asyncio.create_task(_connect(client, token, ai))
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
    check_exists(settings.hearts_database)
    async with opened_store(settings.hearts_database) as store, store.transaction() as transaction:
        return await scorekeeper.rebuild_ratings(transaction)


async def _connect(client: HeartsClient, token: str, ai: AiPool) -> None:
    try:
        await client.login(token)
        _calm_the_collector(after=ai.wake())
        await client.connect()
    except discord.LoginFailure:
        raise HostError(REJECTED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        cause = f"Discord closed the connection (code {closed.code})."
        raise HostError(REJECTED_TOKEN if closed.code == 4004 else cause) from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "it could not be verified")
        raise HostError(
            f"The certificate of {error.host} was refused: {reason}. Check this machine's date and"
            " its certificate authorities. On macOS, run Python's Install Certificates.command."
        ) from None
    except discord.HTTPException as error:
        raise HostError(
            f"Discord at {discord.http.Route.BASE} refused to start the bot ({describe(error)})."
            + (
                " It may be down: try again later."
                if error.status >= 500
                else f" {error.text[:200]}"
            )
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise HostError(
            f"Cannot reach Discord at {discord.http.Route.BASE} ({describe(error)})."
            " Check the network, and DISCORD_API_URL if you set it."
        ) from None


async def _fail_when_logged_out(client: HeartsClient) -> None:
    await client.api.logged_out.wait()
    raise HostError(REJECTED_TOKEN)


def _calm_the_collector(after: Future[None]) -> None:
    """A full collection stalls every table at once, and finds little: play leaves no cycles."""
    gc.set_threshold(20_000, 10, 30)
    after.add_done_callback(lambda _: gc.freeze())  # Numba leaves many objects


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

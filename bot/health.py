"""An HTTP endpoint that says whether the bot is connected, for whatever restarts it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import HostError
from bot.ui.client import HeartsClient


@asynccontextmanager
async def health_check(client: HeartsClient, port: int) -> AsyncIterator[None]:
    async def report(request: web.Request) -> web.Response:
        tables = await client.services.hall.count_open()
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

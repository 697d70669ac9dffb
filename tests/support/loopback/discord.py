"""The server itself: latency, rate limits and faults around the routes."""

import asyncio
import json
import time
from collections import Counter, deque
from contextlib import suppress
from functools import partial
from random import Random

from aiohttp import web

from bot.engine.cards import DECK, each
from bot.ui.faces import emoji_name
from tests.support.loopback.api import Api
from tests.support.loopback.fast_bot import FastClock
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.world import ApiError, Interaction, World

TOKEN = "loopback-token"

GLOBAL_A_SECOND = 50
CHANNEL_LIMIT = (5, 5.0)
TOKEN_LIMIT = (5, 2.0)
"""Requests and seconds. Discord publishes neither; these are the figures that users report."""

FAULTS = ("500", "503", "429", "hang up", "500 once done", "hang up once done")
_OPTION_TYPES = {bool: 5, int: 4, str: 3}


class LoopbackDiscord:
    def __init__(self, latency=0.0, fault_rate=0.0, seed=0, has_emojis=True, limited=True, speed=1):
        """`latency` is a round trip. `fault_rate` is the share of requests about messages.

        The time of day runs `speed` times as fast, here and in the bot: tokens and messages age.
        """
        self.clock = FastClock(time.time(), speed)
        self.hang_rate, self.hang_seconds = 0.0, 25
        self.hangs_are_over = asyncio.Event()
        self.is_down = False
        self.next_faults = []
        """Each is a method, the start of a path, and what befalls the next such request."""
        self.latency, self.fault_rate, self.limited = latency, fault_rate, limited
        self.token = TOKEN
        self.world = World(self.clock)
        self.gateway = Gateway(self.world)
        self.api = Api(self.world, self.gateway)
        self.counts = Counter()
        self._rng = Random(seed)
        self._counted_at = deque(maxlen=GLOBAL_A_SECOND)
        self._buckets = {}
        for card in each(DECK) if has_emojis else ():
            self.api.add_emoji({"name": emoji_name(card)})

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/", self.gateway.serve)
        for method, path, handler in self.api.routes():
            app.router.add_route(method, f"/api/v10{path}", partial(self._serve, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url, self.gateway.url = f"http://{address}/api/v10", f"ws://{address}/"
        return self

    async def __aexit__(self, *exception):
        await self._runner.cleanup()

    async def new_channel(self, **kind):
        channel = self.world.new_server_channel(**kind)
        if channel.server_has_bot:
            await self.gateway.dispatch("GUILD_CREATE", channel.guild_json())
        return channel

    async def run(self, user_id, channel, command, **options):
        name, *sub = command.split()
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
        data = {"id": "1", "name": name, "type": 1, "options": given}
        return await self._interact(user_id, channel, None, 2, data)

    async def press(self, user_id, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(user_id, message.channel, message, 3, data)

    def forget_before(self, cutoff):
        """Long runs would otherwise keep every interaction. Their tokens stop working."""
        kept = self.world.interactions.items()
        self.world.interactions = {token: one for token, one in kept if one.made_at > cutoff}
        self._buckets = {key: b for key, b in self._buckets.items() if b[0] > time.time()}

    async def _interact(self, user_id, channel, message, kind, data):
        interaction = Interaction(self.world.snowflake(), user_id, channel, message)
        payload = interaction.json(kind, data)
        self.world.interactions[payload["token"]] = interaction
        await asyncio.sleep(self.latency / 2)
        await self.gateway.dispatch("INTERACTION_CREATE", payload)
        return interaction

    async def _serve(self, handler, request):
        try:
            body = await _read_body(request)
        except ConnectionError, ValueError:
            return web.Response(status=400)
        await asyncio.sleep(self.latency / 2)
        fault = self._fault_for(request)
        self.counts.update({"requests": 1, "faults": bool(fault)})
        if fault == "hang":
            self.counts["hangs"] += 1
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hangs_are_over.wait(), self.hang_seconds)
            self.counts["hangs that have ended"] += 1
            fault = ""
        if not fault or fault.endswith("once done"):
            response = self._respond(handler, request, body)
        if fault.startswith("hang up") and request.transport:
            request.transport.abort()
        if fault == "429":
            response = _too_many(0.2, is_global=False)
        elif fault:
            response = _json({"message": "Injected", "code": 0}, 503 if fault == "503" else 500)
        await asyncio.sleep(self.latency / 2)
        return response

    def _fault_for(self, request):
        for planned in self.next_faults:
            method, path, fault = planned
            if request.method == method and request.path.startswith(f"/api/v10{path}"):
                self.next_faults.remove(planned)
                return fault
        if not {"channel", "token"} & request.match_info.keys():
            return ""
        if self.is_down:
            return "503"
        if request.method == "PATCH" and self._rng.random() < self.hang_rate:
            return "hang"
        return self._rng.choice(FAULTS) if self._rng.random() < self.fault_rate else ""

    def _respond(self, handler, request, body):
        now, where, headers = time.time(), request.match_info, {}
        if "token" not in where:
            if request.headers.get("Authorization") != f"Bot {self.token}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            is_full = self.limited and len(self._counted_at) == GLOBAL_A_SECOND
            if is_full and (wait := self._counted_at[0] + 1 - now) > 0:
                self.counts["global 429"] += 1
                return _too_many(wait, is_global=True)
            self._counted_at.append(now)
            self.counts["counted"] += 1
        if self.limited and (
            key := where.get("channel") or ("app" in where and where.get("token"))
        ):
            limit, seconds = CHANNEL_LIMIT if "channel" in where else TOKEN_LIMIT
            resets_at, used = self._buckets.get(key, (0, 0))
            resets_at, used = (resets_at, used + 1) if resets_at > now else (now + seconds, 1)
            self._buckets[key] = resets_at, used
            if used > limit:
                self.counts["bucket 429"] += 1
                return _too_many(resets_at - now, is_global=False)
            headers = {
                "X-RateLimit-Limit": str(limit),
                "X-RateLimit-Remaining": str(limit - used),
                "X-RateLimit-Reset-After": f"{resets_at - now:.3f}",
            }
        try:
            answer = handler(body, **where)
        except ApiError as error:
            self.counts[f"error {error.code}"] += 1
            if error.retry_after:
                return _too_many(error.retry_after, is_global=False, code=error.code)
            return _json({"message": "Refused", "code": error.code}, error.status)
        return web.Response(status=204) if answer is None else _json(answer, headers=headers)


async def _read_body(request):
    if request.content_type.startswith("multipart"):
        return json.loads((await request.post())["payload_json"])
    return json.loads(await request.read() or "{}")


def _json(body, status=200, headers=None):
    # discord.py reads JSON only if the content type has no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _too_many(seconds, *, is_global, code=0):
    body = {"retry_after": seconds, "global": is_global, "code": code}
    return _json(body, 429, {"Via": "1.1 google"})

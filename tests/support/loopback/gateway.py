"""The gateway socket: enough of it for discord.py to identify, heartbeat and resume."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.support.loopback.world import APPLICATION_ID, user_json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, world):
        self.url = None
        self.connected = asyncio.Event()
        self.resumes = 0
        self._down_until = 0
        self._world = world
        self._socket = None
        self._sequence = 0
        self._sent = deque(maxlen=2000)

    async def dispatch(self, name, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": name, "s": self._sequence, "d": data})
        self._sent.append((self._sequence, frame))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(frame)

    async def drop(self, seconds=0):
        """Hang up, and stay down for this long. Events then wait for a resume."""
        self._down_until = time.time() + seconds
        socket, self._socket = self._socket, None
        self.connected.clear()
        if socket is not None:
            await socket.close(code=4000)

    async def serve(self, request):
        await asyncio.sleep(self._down_until - time.time())
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._receive(socket, **json.loads(frame.data))
        if self._socket is socket:
            self._socket = None
            self.connected.clear()
        return socket

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK, "d": None})
        elif op == IDENTIFY:
            self._socket = socket
            await self._greet()
            self.connected.set()
        elif op == RESUME:
            self.resumes += 1
            for missed in [frame for number, frame in self._sent if number > d["seq"]]:
                await socket.send_str(missed)
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.connected.set()

    async def _greet(self):
        servers = [channel for channel in self._world.channels.values() if channel.server_has_bot]
        ready = {
            "user": user_json(APPLICATION_ID),
            "guilds": [{"id": str(channel.guild_id), "unavailable": True} for channel in servers],
            "session_id": "session",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for channel in servers:
            await self.dispatch("GUILD_CREATE", channel.guild_json() | {"unavailable": False})

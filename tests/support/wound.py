"""A real hall and store, on an event loop whose clock moves only when it is wound on."""

import asyncio
import math
from contextlib import AsyncExitStack
from random import Random

from bot.ai import beginner
from bot.assembly import SCOREKEEPERS, opened_store
from bot.errors import Refusal
from bot.tables.hall import Hall


class WoundLoop(asyncio.SelectorEventLoop):
    now = 0.0

    def time(self):
        return self.now

    def next_timer(self):
        return min(
            (timer.when() for timer in self._scheduled if not timer.cancelled()), default=math.inf
        )


class Beginner:
    async def choose(self, view, level, aim):
        return beginner.choose(view)


class Screens:
    """The simplest front end: it shows every turn at once, unless it is down."""

    def __init__(self):
        self.is_down = False

    def table_changed(self, table):
        asyncio.get_running_loop().call_soon(self.show, table)

    def show(self, table):
        for turn in table.overview().turns:
            if self.is_down:
                table.turn_is_delayed(turn.seat)
            else:
                table.turn_was_shown(turn)

    def is_behind(self, table):
        return self.is_down

    def table_put_away(self, table):
        pass


class WoundHall:
    def __init__(self, path, pace=0, seed=0):
        self.loop, self.screens, self.hall = WoundLoop(), Screens(), None
        self.system_clock_error = 0
        self._path, self._pace, self._rng = path, pace, Random(seed)
        self._running = AsyncExitStack()
        self.run(self._start())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.run(self._running.aclose())
        self.loop.close()

    def run(self, *actions):
        """All at once, and then whatever they set going. A refusal is returned, not raised."""

        async def attempt(action):
            try:
                return await action
            except Refusal as refusal:
                return refusal

        async def settled():
            answers = await asyncio.gather(*map(attempt, actions))
            while (others := asyncio.all_tasks() - {asyncio.current_task()}) or self.loop._ready:
                await (asyncio.wait(others) if others else asyncio.sleep(0))
            return answers[0] if len(answers) == 1 else answers

        return self.loop.run_until_complete(settled())

    def call(self, function, *arguments):
        async def on_the_loop():
            return function(*arguments)

        return self.run(on_the_loop())

    def wait(self, seconds):
        end = self.loop.now + seconds
        while (due := self.loop.next_timer()) <= end:
            self.loop.now = max(self.loop.now, due) + 1e-6
            self.run()
        self.loop.now = max(self.loop.now, end)

    def restart(self, off_for=0, killed=False):
        if killed:
            self.hall._is_open = False  # so it saves nothing as it stops
        self.run(self._running.aclose())
        self.loop.now += off_for
        self.run(self._start())

    def table(self, table_id=1):
        return self.run(self.hall.table(table_id))

    def state(self, table_id=1):
        return self.table(table_id)._ledger.state

    def query(self, sql, *parameters):
        return [tuple(row) for row in self.run(self.store.tables._database.read(sql, parameters))]

    async def _start(self):
        def time_of_day():
            return 1e9 + self.loop.now + self.system_clock_error

        self.store = await self._running.enter_async_context(opened_store(self._path))
        await self.store.tables._database.write("PRAGMA synchronous = OFF")
        self.hall = Hall(self.store, Beginner(), time_of_day, self._pace, SCOREKEEPERS, self._rng)
        self.hall.subscribe(self.screens)
        self._running.push_async_callback(self.hall.close)
        await self.hall.resume()

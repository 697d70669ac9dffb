"""Whole games played while everything goes wrong, then checked against what the players saw."""

import asyncio
import re
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from random import Random

from bot.store import Store
from bot.store.database import Database
from bot.tables.state import TableState
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess

CLUMSY = Habits(card_seconds=0.15, pick_seconds=0.06, clumsiness=0.1)
STALL_SECONDS = 120


async def run_chaos(folder, games, kills, seed, setups, longest_life):
    """Returns some counts. Raises `AssertionError` if any promise was broken."""
    rng = Random(seed)
    async with (
        LoopbackDiscord(latency=0.02, fault_rate=0.05, seed=seed) as discord,
        BotProcess(discord, folder, HEARTS_PACE=0.02) as bot,
        asyncio.TaskGroup() as group,
    ):
        parties = [
            Party(discord, 1 + n % 4, CLUMSY, seed + n, **rng.choice(setups)) for n in range(games)
        ]
        playing, kills_in_play = [], 0
        for kill in range(kills):
            for party in parties[kill * games // kills : (kill + 1) * games // kills]:
                playing.append(group.create_task(party.play()))
            await asyncio.sleep(rng.uniform(0, longest_life / 2))
            await discord.gateway.drop()
            await asyncio.sleep(rng.uniform(0, longest_life / 2))
            assert bot.process.returncode is None, bot.log.read_text()
            kills_in_play += not all(game.done() for game in playing)
            await bot.stop(signal.SIGKILL)
            discord.forget_before(time.time() - 60)
            await bot.start()
            if rng.random() < 0.9:
                await bot.connected()
        while not all(game.done() for game in playing) or _query(bot, _UNANNOUNCED):
            await asyncio.sleep(0.25)
            ((latest,),) = _query(bot, "SELECT max(at) FROM events")
            assert time.time() < latest + STALL_SECONDS, "A table is stuck"
        await asyncio.sleep(1)
        assert await bot.stop() == 0

    assert "ERROR" not in bot.log.read_text(), bot.log.read_text()
    async with Database(bot.database) as database:
        for party in parties:
            ((table_id,),) = _query(
                bot, "SELECT id FROM tables WHERE channel_id = ?", party.channel.id
            )
            state = TableState.replayed(await Store(database).tables.load(table_id))
            _check_nothing_shown_was_lost(party, state)
            _check_messages(discord, party, state)
            counted = _query(bot, "SELECT seat, points FROM results WHERE table_id = ?", table_id)
            assert sorted(counted) == [(seat, state.game.totals[seat]) for seat in state.humans]
    assert _query(bot, "SELECT sum(ranked) FROM results") == _query(
        bot, "SELECT total(games) FROM ratings"
    )
    return discord.counts + Counter(
        {
            "games finished": len(parties),
            "kills with games in play": kills_in_play,
            "gateway resumes": discord.gateway.resumes,
            "presses": sum(len(party.seen.presses) for party in parties),
            "moves": _query(bot, "SELECT count(*) FROM events WHERE kind = 'move'")[0][0],
        }
    )


_UNANNOUNCED = "SELECT id FROM tables WHERE NOT announced"


def _check_nothing_shown_was_lost(party, state):
    rounds = state.game.finished
    assert state.game.is_over
    assert party.seen.tricks
    for number, cards in party.seen.tricks:
        assert cards in [trick.cards[: len(cards)] for trick in rounds[number - 1].public.tricks]
    for number, user, cards in party.seen.passes:
        assert rounds[number - 1].passes[state.seat_of(user)] == cards


def _check_messages(discord, party, state):
    messages = [message.content for message in party.channel.public()]
    assert len(messages) == 2, [message.text for message in messages]
    board, result = messages
    assert "game is over" in board.text
    hands = [m.content for user in party.users for m in discord.world.dm(user).public()]
    assert len(hands) == len(party.users), [hand.text for hand in hands]
    for message in (result, *hands):
        announced = dict(
            re.findall(r"`([NESW])` .* · (-?\d+) point", message.text.replace("−", "-"))
        )
        assert tuple(int(announced[letter]) for letter in "NESW") == state.game.totals


def _query(bot, sql, *parameters):
    with closing(sqlite3.connect(bot.database)) as connection:
        return connection.execute(sql, parameters).fetchall()

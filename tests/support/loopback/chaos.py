"""Whole games played while everything goes wrong, then checked against what the players saw."""

import asyncio
import re
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from random import Random

from bot.assembly import opened_store
from bot.engine.cards import set_of
from bot.tables.transitions import replay
from tests.support import shown
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess

CLUMSY = Habits(card_seconds=0.15, pick_seconds=0.06, clumsiness=0.1, idle_seconds=6)
STALL_SECONDS = 120
SPEED = 120
"""A token lasts under 8 seconds, and a message is an hour old after 30."""
HANG_RATE, HANG_SECONDS = 0.003, 8
SHARE_OF_LONG_OUTAGES, OUTAGE_SECONDS = 0.1, 5


async def run_chaos(folder, games, kills, seed, setups, longest_life):
    """Returns some counts. Raises `AssertionError` if any promise was broken."""
    rng = Random(seed)
    async with (
        LoopbackDiscord(latency=0.02, fault_rate=0.05, seed=seed, speed=SPEED) as discord,
        BotProcess(discord, folder, HEARTS_PACE=0.02) as bot,
        asyncio.TaskGroup() as group,
    ):
        discord.hang_rate, discord.hang_seconds = HANG_RATE, HANG_SECONDS
        parties = [
            Party(discord, 1 + n % 4, CLUMSY, seed + n, **setups[n % len(setups)])
            for n in range(games)
        ]
        playing, kills_in_play = [], 0
        for kill in range(kills):
            for party in parties[kill * games // kills : (kill + 1) * games // kills]:
                playing.append(group.create_task(party.play()))
            await asyncio.sleep(rng.uniform(0, longest_life / 2))
            await _suffer_outage(discord, rng, is_long=kill % round(1 / SHARE_OF_LONG_OUTAGES) == 1)
            await asyncio.sleep(rng.uniform(0, longest_life / 2))
            assert bot.process.returncode is None, bot.log.read_text()
            kills_in_play += not all(game.done() for game in playing)
            await bot.stop(signal.SIGKILL)
            discord.forget_before(time.time() - 60)
            await bot.start()
            if rng.random() < 0.9:
                await bot.connected()
        logged, progressed_at = None, time.time()
        while not all(game.done() for game in playing) or query(bot, _NOT_FINISHED_WITH):
            await asyncio.sleep(0.25)
            if logged != (logged := query(bot, "SELECT count(*) FROM events")):
                progressed_at = time.time()
            assert time.time() < progressed_at + STALL_SECONDS, _describe_stall(
                bot, parties, playing
            )
        await asyncio.sleep(1)
        assert await bot.stop() == 0

    assert "ERROR bot" not in bot.log.read_text(), bot.log.read_text()
    assert not discord.counts["error 30046"]
    for party in parties:
        await check_game(bot, discord, party)
    assert query(bot, "SELECT total(ranked) FROM results") == query(
        bot, "SELECT total(games) FROM ratings"
    )
    return discord.counts + Counter(
        {
            "games finished": len(parties),
            "games that outlived a token": len(query(bot, _OUTLIVED_A_TOKEN)),
            "kills with games in play": kills_in_play,
            "gateway resumes": discord.gateway.resumes,
            "presses": sum(len(party.seen.presses) for party in parties),
            "moves": query(bot, "SELECT count(*) FROM events WHERE kind = 'move'")[0][0],
        }
    )


async def check_game(bot, discord, party):
    ((table_id,),) = query(bot, "SELECT id FROM tables WHERE channel_id = ?", party.channel.id)
    async with opened_store(bot.database) as store:
        saved = await store.tables.load(table_id)
    _, *states = replay(saved)
    state = states[-1]
    _check_nothing_shown_was_lost(party, state)
    _check_nothing_hidden_was_public(party, [row["at"] for row in saved.log], states)
    _check_messages(discord, party, state)
    counted = query(bot, "SELECT seat, points FROM results WHERE table_id = ?", table_id)
    assert sorted(counted) == [(c.seat, state.game.totals[c.seat]) for c in state.humans]


_NOT_FINISHED_WITH = "SELECT id FROM tables WHERE wake_at IS NOT NULL"
_OUTLIVED_A_TOKEN = "SELECT id FROM tables WHERE ended_at > opened_at + 15 * 60"


def _describe_stall(bot, parties, playing):
    stuck = [party for party, game in zip(parties, playing, strict=True) if not game.done()]
    seen = [m for p in stuck for m in (*p.channel.public()[-1:], *map(p.hand, p.users)) if m]
    return query(bot, _NOT_FINISHED_WITH), [message.content.text for message in seen]


async def _suffer_outage(discord, rng, *, is_long):
    await discord.gateway.drop(OUTAGE_SECONDS * is_long)
    if is_long:
        discord.counts["long outages"] += 1
        await asyncio.sleep(OUTAGE_SECONDS + 1)
        discord.is_down = True
        await asyncio.sleep(rng.uniform(1, OUTAGE_SECONDS))
        discord.is_down = False


def _check_nothing_shown_was_lost(party, state):
    rounds = state.game.finished
    assert state.game.is_over
    assert party.seen.tricks
    for number, cards in party.seen.tricks:
        assert cards in [trick.cards[: len(cards)] for trick in rounds[number - 1].public.tricks]
    for number, user, cards in party.seen.passes:
        assert rounds[number - 1].passes[state.chair_of(user).seat] == cards


def _check_nothing_hidden_was_public(party, times, states):
    for shown_at, text in party.seen.in_public:
        by_then = [state for at, state in zip(times, states, strict=True) if at <= shown_at]
        if by_then and (cards := shown.cards_in(text)):
            game = by_then[-1].game
            round_ = (*game.finished, game.current)[shown.round_number(text) - 1]
            assert not set_of(cards) & ~round_.public.played, text


def _check_messages(discord, party, state):
    in_channel = [message.content for message in party.channel.public()]
    endings = [party.hand(user).content for user in party.users]
    results = [message for message in in_channel if "Rematch" in message.enabled]
    if party.channel.has_bot:
        boards = [message.text for message in in_channel if message not in results]
        assert len(boards) <= 1, boards
        assert all("game is over" in board for board in boards)
        assert len(results) == 1
        for user in party.users:
            # A reply has no nonce, so one whose receipt is lost cannot be found again.
            in_dm = discord.world.dm(user).public()
            posted = [m.content.text for m in in_dm if discord.world.has_nonce(m)]
            assert len(posted) <= 1, posted
            discord.counts["stray hands"] += len(in_dm) - 1
    for message in (*results, *endings):
        announced = re.findall(r"`([A-Z])` .* · (-?\d+) point", message.text.replace("−", "-"))
        letters = "NESW" if len(state.chairs) == 4 else "ABCDEF"
        by_seat = sorted(announced, key=lambda pair: letters.index(pair[0]))
        assert tuple(int(points) for _, points in by_seat) == state.game.totals


def query(bot, sql, *parameters):
    with closing(sqlite3.connect(bot.database)) as connection:
        return connection.execute(sql, parameters).fetchall()

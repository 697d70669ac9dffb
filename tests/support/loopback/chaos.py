"""Whole games played while everything goes wrong, then checked against what the players saw."""

import asyncio
import re
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from itertools import chain
from random import Random

from discord.utils import snowflake_time

from bot.assembly import opened_store
from bot.engine.cards import each, set_of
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
RECEIPT_SECONDS = 0.5
"""On busy cores, a reply can land this long before it is saved, or after its sender is killed."""
SHARE_OF_LONG_OUTAGES, OUTAGE_SECONDS = 0.1, 5


async def run_chaos(folder, games, kills, seed, setups, longest_life):
    """Returns each promise that was broken, with the evidence; and some counts."""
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
        playing, killed_at, kills_in_play = [], [], 0
        for kill in range(kills):
            for party in parties[kill * games // kills : (kill + 1) * games // kills]:
                playing.append(group.create_task(party.play()))
            await asyncio.sleep(rng.uniform(0, longest_life / 2))
            await _suffer_outage(discord, rng, is_long=kill % round(1 / SHARE_OF_LONG_OUTAGES) == 1)
            await asyncio.sleep(rng.uniform(0, longest_life / 2))
            assert bot.process.returncode is None, bot.log.read_text()
            kills_in_play += not all(game.done() for game in playing)
            killed_at.append(discord.clock())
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

    _excuse_lobbies_cut_off(parties, killed_at)
    broken = list(_broken_by_the_run(bot, discord))
    for party in parties:
        broken += await broken_promises(bot, discord, party)
    return broken, discord.counts + Counter(
        {
            "games finished": len(parties),
            "games that outlived a token": len(query(bot, _OUTLIVED_A_TOKEN)),
            "kills with games in play": kills_in_play,
            "gateway resumes": discord.gateway.resumes,
            "presses": sum(len(party.seen.presses) for party in parties),
            "moves": query(bot, "SELECT count(*) FROM events WHERE kind = 'move'")[0][0],
        }
    )


async def broken_promises(bot, discord, party):
    ((table_id,),) = query(bot, "SELECT id FROM tables WHERE channel_id = ?", party.channel.id)
    async with opened_store(bot.database) as store:
        saved = await store.tables.load(table_id)
    _, *states = replay(saved)
    state = states[-1]
    if not state.game.is_over:
        return [f"Table {table_id} was not played out. Its ending is {state.ending}."]
    broken = chain(
        _shown_and_lost(party, state),
        _hidden_and_public(party, [row["at"] for row in saved.log], states),
        _stray_messages(discord, party) if party.channel.has_bot else (),
        _wrong_results(bot, table_id, party, state),
    )
    return [f"Table {table_id}: {evidence}" for evidence in broken]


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


def _excuse_lobbies_cut_off(parties, killed_at):
    """A command's answer has no nonce. If a kill takes its receipt, only a press can find it."""
    for party in parties:
        for message in party.channel.public():
            sent_at = snowflake_time(message.id).timestamp()
            near_a_kill = any(abs(sent_at - at) < RECEIPT_SECONDS * SPEED for at in killed_at)
            if near_a_kill and not message.nonce:
                party.seen.cut_off.add(message.id)


def _broken_by_the_run(bot, discord):
    if "ERROR bot" in (log := bot.log.read_text()):
        yield f"The bot logged an error:\n{log[log.index('ERROR bot') :][:4000]}"
    if refused := discord.counts["error 30046"]:
        yield f"{refused} edits were refused, of messages over an hour old."
    ((ranked,),) = query(bot, "SELECT total(ranked) FROM results")
    ((rated,),) = query(bot, "SELECT total(games) FROM ratings")
    if ranked != rated:
        yield f"There are {ranked} ranked results, but the ratings count {rated}."


def _shown_and_lost(party, state):
    rounds = state.game.finished
    if not party.seen.tricks:
        yield "no hand showed a trick."
    for number, cards in party.seen.tricks:
        logged = [trick.cards for trick in rounds[number - 1].public.tricks]
        if cards not in [trick[: len(cards)] for trick in logged]:
            yield f"round {number} showed the trick {cards}, but its log has {logged}."
    for number, user, cards in party.seen.passes:
        logged = rounds[number - 1].passes[state.chair_of(user).seat]
        if cards != logged:
            yield f"round {number} showed {user} passing {cards}, but its log has {logged}."


def _hidden_and_public(party, times, states):
    for shown_at, text in party.seen.in_public:
        by_then = [state for at, state in zip(times, states, strict=True) if at <= shown_at]
        if by_then and (cards := shown.cards_in(text)):
            game = by_then[-1].game
            round_ = (*game.finished, game.current)[shown.round_number(text) - 1]
            if hidden := set_of(cards) & ~round_.public.played:
                yield f"the channel saw {list(each(hidden))} before they were played: {text!r}"


def _stray_messages(discord, party):
    results = _results(party)
    boards = [message for message in party.channel.public() if message not in results]
    for lobby in [m for m in boards if m.id in party.seen.cut_off and "Join" in m.content.enabled]:
        discord.counts["lobbies left by a kill"] += 1
        boards.remove(lobby)
    if len(results) != 1:
        yield f"the channel has {len(results)} results: {_described(results)}"
    if len(boards) > 1 or not all("game is over" in board.content.text for board in boards):
        yield f"a board was left in the channel: {_described(boards)}"
    for user in party.users:
        if len(in_dm := discord.world.dm(user).public()) != 1:
            yield f"the DM of {user} has {len(in_dm)} messages: {_described(in_dm)}"


def _wrong_results(bot, table_id, party, state):
    totals, letters = state.game.totals, "NESW" if len(state.chairs) == 4 else "ABCDEF"
    for message in (*_results(party), *filter(None, map(party.hand, party.users))):
        text = message.content.text.replace("−", "-")
        announced = re.findall(r"`([A-Z])` .* · (-?\d+) point", text)
        if sorted(announced) != sorted(zip(letters, map(str, totals), strict=False)):
            yield f"the totals are {totals}, but the last word was {_described([message])}"
    for user in party.users:
        if not party.hand(user):
            yield f"{user} was left with no result."
    counted = query(bot, "SELECT seat, points FROM results WHERE table_id = ?", table_id)
    if sorted(counted) != [(chair.seat, totals[chair.seat]) for chair in state.humans]:
        yield f"the totals are {totals}, but the seats and points counted are {counted}."


def _results(party):
    return [message for message in party.channel.public() if "Rematch" in message.content.enabled]


def _described(messages):
    return [
        f"{message.id}, {message.nonce or 'a reply'}: {message.content.text[:200]}"
        for message in messages
    ]


def query(bot, sql, *parameters):
    with closing(sqlite3.connect(bot.database)) as connection:
        return connection.execute(sql, parameters).fetchall()

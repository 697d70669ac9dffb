"""Many live tables against the loopback Discord, with its limits and 50 ms of latency."""

import argparse
import asyncio
import gc
import signal
import time
from collections import Counter
from itertools import groupby
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import milliseconds, show
from benchmarks.floor import measure_floor
from bot.assembly import opened_store
from bot.config import Settings
from bot.tables import events
from bot.tables.pace import beats_before_next_move
from bot.tables.transitions import replay
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import BotProcess

LATENCY = 0.05
PLAYERS = 4
OPENED_A_SECOND = 2
REPORTED_EVERY = 100
COMPILING_SECONDS = 12
TOKEN_SECONDS = 120
"""Far under Discord's 15 minutes, so that a short run has boards past their tokens."""
PACE = Settings.model_fields["hearts_pace"].default


async def main(folder, tables, humans, ai, seconds, card_seconds):
    habits = Habits(card_seconds or (4 if humans > 1 else 6), pick_seconds=1 if humans > 1 else 2)
    floor = await measure_floor(folder, LATENCY, presses_a_second=125, seconds=10)
    async with LoopbackDiscord(LATENCY) as discord, BotProcess(discord, folder) as bot:
        await asyncio.sleep(COMPILING_SECONDS)
        show("Resident memory, no table", f"{bot.resident_mib():.0f} MiB")
        parties, games = [], []
        for seed in range(tables):
            parties.append(Party(discord, humans, habits, seed, ai=ai))
            games.append(asyncio.create_task(parties[-1].play()))
            await asyncio.sleep(1 / OPENED_A_SECOND)
            if len(parties) % REPORTED_EVERY == 0:
                discord.forget_before(time.time() - TOKEN_SECONDS)
                show(f"Press to answer, {len(parties)} tables", _latest_waits(parties))

        began, cpu, before = time.time(), bot.cpu_seconds(), Counter(discord.counts)
        while time.time() < began + seconds:
            await asyncio.sleep(5)
            discord.forget_before(time.time() - TOKEN_SECONDS)
        ended, cpu, during = time.time(), bot.cpu_seconds() - cpu, discord.counts - before
        show("Resident memory", f"{bot.resident_mib():.0f} MiB (baseline {floor.resident_mib:.0f})")
        _report_requests(discord, parties, during, (began, ended))
        _report_timings(parties, floor, began)
        a_message = cpu / during["requests"]
        show("CPU", f"{cpu / (ended - began):.0%} of a core")
        show(
            "CPU a message",
            f"{1000 * a_message:.2f} ms, {a_message / floor.cpu_a_message:.2f} times the"
            f" baseline's {1000 * floor.cpu_a_message:.2f} ms",
        )
        for game in games:
            game.cancel()
        await _report_restart(discord, bot, parties, floor)
    if humans == 1:
        show(
            "AI card after its paced time",
            milliseconds(await _lateness(bot, parties, began, ended)),
        )
    for line in bot.log.read_text().splitlines():
        if "search budget" in line or " ERROR " in line:
            print(line)


def _report_requests(discord, parties, during, period):
    began, ended = period
    cards = sum(began < at < ended for party in parties for at in party.seen.first_seen.values())
    show("Cards a second", f"{cards / (ended - began):.0f}")
    show("Requests a second", f"{during['requests'] / (ended - began):.0f}")
    show("Counted requests a round", f"{during['counted'] / (cards / 52):.1f} (the plain way: 208)")
    board_edits = sum(began < at for party in parties for at, _ in party.seen.board_edits)
    show("Board edits a round, by any route", f"{board_edits / (cards / 52):.1f}")
    stale = [seconds for party in parties for seconds in _staleness(party.seen, began, ended)]
    show("A trick's end to its board", f"median {median(stale):.1f} s, worst {max(stale):.1f} s")
    missed = sum(answered is None for party in parties for _, answered in party.seen.presses)
    show("Missed 3 s deadlines, whole run", missed)
    show(
        "429s, whole run",
        f"{discord.counts['global 429']} global, {discord.counts['bucket 429']} other",
    )


def _staleness(seen, began, ended):
    """For each trick, how long until the board showed it or a later one; or until the end."""
    for number, times in groupby(sorted(seen.first_seen.items()), lambda item: item[0][0]):
        last_cards = sorted(at for _, at in times)[PLAYERS - 1 :: PLAYERS]
        for trick, taken_at in enumerate(last_cards, 1):
            shown_at = (at for at, progress in seen.board_edits if progress >= (number, trick))
            if (caught_up_at := next(shown_at, ended)) > began:
                yield max(caught_up_at - taken_at, 0)


def _waits(timings, began):
    return [end - start - LATENCY for start, end in timings if start > began and end]


def _latest_waits(parties):
    """While tables are still opening, this shows where the machine runs out."""
    return milliseconds([w for p in parties for w in _waits(p.seen.presses, time.time() - 10)])


def _report_timings(parties, floor, began):
    presses = [wait for party in parties for wait in _waits(party.seen.presses, began)]
    show("Press to answer", milliseconds(presses))
    show("  baseline", milliseconds(floor.answer_seconds))
    if len(parties[0].users) > 1:
        handovers = [wait for party in parties for wait in _waits(party.seen.handovers, began)]
        show("Press to the next player's hand", milliseconds(handovers))


async def _report_restart(discord, bot, parties, floor):
    await bot.stop(signal.SIGKILL)
    hands = [(user, party.hand(user)) for party in parties for user in party.users]
    waiting = [(user, hand) for user, hand in hands if hand and "**Your turn" in hand.content.text]
    stale = [(hand, hand.content) for _, hand in waiting]
    began = time.time()
    await bot.start()
    await bot.connected()
    user, hand = waiting[0]
    await (
        await discord.press(user, hand, hand.content.enabled["Refresh"]["custom_id"])
    ).answered.wait()
    show(
        "Restart to the first answer",
        f"{time.time() - began:.2f} s (baseline {floor.start_seconds:.2f})",
    )
    while any(hand.content is old for hand, old in stale) and time.time() < began + 90:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    show(f"  to {len(stale)} hands on turn redrawn", f"{time.time() - began:.1f} s")
    show("  global 429s", discord.counts["global 429"])


async def _lateness(bot, parties, began, ended):
    """From when the schedule says that each AI card was due, to when its player saw it."""
    by_channel, late = {party.channel.id: party for party in parties}, []
    async with opened_store(bot.database) as store:
        for table_id in range(1, len(parties) + 1):
            saved = await store.tables.load(table_id)
            seen, moved_at = by_channel[saved.setup.place.channel_id].seen.first_seen, 0
            for state, row in zip(replay(saved), saved.log, strict=False):
                event = events.decode(row["kind"], row["data"])
                is_ai_card = getattr(event, "by", None) is events.By.AI and len(event.cards) == 1
                if is_ai_card and began < row["at"] < ended - 5:
                    shown_at = seen.get((state.game.latest.public.number, *event.cards), ended)
                    due_at = moved_at + PACE * beats_before_next_move(state)
                    late.append(shown_at - due_at - LATENCY / 2)
                moved_at = row["at"]
    return late


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--humans", type=int, default=4, choices=(1, 4))
    parser.add_argument("--ai", default="normal")
    parser.add_argument("--seconds", type=int, default=300, help="once all tables are open")
    parser.add_argument("--card-seconds", type=float, help="at each table (4; alone, 6)")
    gc.disable()  # a pause of this process would be charged to the bot
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder), **vars(parser.parse_args())))

"""How long hints and reviews take, from the press to the whole answer."""

import argparse
import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import milliseconds, show
from tests.support.loopback.discord import LoopbackDiscord
from tests.support.loopback.players import Habits, Party
from tests.support.loopback.process import PROJECT, BotProcess

QUICK = Habits(card_seconds=0.06, pick_seconds=0.06)
REVIEWS_AT_ONCE = 20


async def seconds_until(words, discord, user, message, label):
    """From a press until a message in that channel has these words."""
    shown = asyncio.Event()
    message.channel.watchers.append(
        lambda new: words in new.content.text and new.reader in (None, user) and shown.set()
    )
    began = time.time()
    await discord.press(user, message, message.content.enabled[label]["custom_id"])
    await shown.wait()
    return time.time() - began


class Learner(Party):
    """Asks for a hint before each move, after looking at the hand for some seconds."""

    def __init__(self, discord, seconds):
        super().__init__(discord, 1, QUICK, 0, practice=True, rounds=2)
        self.waits, self._seconds = [], seconds

    async def _press(self, user, message, custom_id):
        if custom_id.startswith("move"):
            await asyncio.sleep(self._seconds)
            self.waits.append(await seconds_until("💡", self._discord, user, message, "Hint"))
        return await super()._press(user, message, custom_id)


async def review(discord, party):
    result = next(m for m in party.channel.public()[::-1] if "Review" in m.content.enabled)
    return await seconds_until("## Review", discord, party.users[0], result, "Review")


async def measure(folder, checkout, at_once):
    async with (
        LoopbackDiscord(limited=False) as discord,
        BotProcess(discord, folder, HEARTS_PACE=0, PYTHONPATH=checkout),
    ):
        parties = [Party(discord, 1, QUICK, n, rounds=10, ai="hard") for n in range(at_once + 4)]
        await asyncio.gather(*(party.play() for party in parties))
        await review(discord, parties.pop())  # until the AI has compiled, this waits
        for seconds in (0, 1):
            await (learner := Learner(discord, seconds)).play()
            show(f"Hint, {seconds} s into the turn", milliseconds(learner.waits))
        alone = [await review(discord, parties.pop()) for _ in range(3)]
        show("Review of ten careless rounds", f"{median(alone):.1f} s")
        if not at_once:
            return

        live = Party(discord, 1, Habits(0.5, 0.5), 0, ai="hard", target=1000)
        playing = asyncio.create_task(live.play())
        waits = await asyncio.gather(*(review(discord, party) for party in parties))
        playing.cancel()
        show(f"{at_once} reviews at once, the last", f"{max(waits):.1f} s")
        show(
            "A live table's presses meanwhile", milliseconds([b - a for a, b in live.seen.presses])
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="a checkout of another version, to time first")
    for checkout in filter(None, (parser.parse_args().beside, PROJECT)):
        print(checkout)
        with TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder), checkout, REVIEWS_AT_ONCE * (checkout == PROJECT)))

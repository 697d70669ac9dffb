"""Simulated people, who know only what the loopback Discord shows them."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

from tests.support import shown

PATIENCE_SECONDS = 3.5
"""How long someone waits for a press to have an effect before pressing again."""

_user_ids = count(10_000)


@dataclass
class Habits:
    card_seconds: float = 0
    """From one card that a person plays at a table to the next."""
    pick_seconds: float = 0
    clumsiness: float = 0
    """The share of presses that are doubled, or followed by one from an older view."""


@dataclass
class Observations:
    presses: list = field(default_factory=list)
    handovers: list = field(default_factory=list)
    """When a card was pressed, and when the next player's hand showed it with live buttons."""
    first_seen: dict = field(default_factory=dict)
    """By round and card: when a hand first showed it played."""
    board_edits: list = field(default_factory=list)
    tricks: set = field(default_factory=set)
    passes: set = field(default_factory=set)


class Party:
    """The people at one table."""

    def __init__(self, discord, size, habits, seed, **options):
        self.users = [next(_user_ids) for _ in range(size)]
        self.channel = None
        self.seen = Observations()
        self._discord, self._habits, self._options = discord, habits, options
        self._rng = Random(seed)
        self._changed = {user: asyncio.Event() for user in self.users}
        self._last_card = None
        self._next_card_at = 0

    async def play(self, channel=None):
        await self.sit_down(channel)
        await asyncio.gather(*map(self._play_as, self.users))

    async def sit_down(self, channel=None):
        self.channel = channel or await self._discord.new_channel()
        self.channel.watchers.append(lambda message: self.seen.board_edits.append(time.time()))
        for user in self.users:
            self._discord.world.dm(user).watchers.append(partial(self._look, user))
        opener = self.users[0]
        while not self.channel.public():
            await self._answered(
                self._discord.run(opener, self.channel, "hearts start", **self._options)
            )
            if self.channel.messages and not self.channel.public():
                await self._answered(self._discord.run(opener, self.channel, "hearts status"))
        while "Join" in (board := self.channel.public()[-1]).content.enabled:
            absent = [user for user in self.users if f"u{user}" not in board.content.text]
            user, label = (absent[0], "Join") if absent else (opener, "Start")
            await self._press(user, board, board.content.enabled[label]["custom_id"])
            await asyncio.sleep(0.1)

    def hand(self, user):
        return next(reversed(self._discord.world.dm(user).public()), None)

    async def _play_as(self, user):
        old_presses = []
        while not (hand := self.hand(user)) or "Review" not in hand.content.enabled:
            self._changed[user].clear()
            if not (hand and self._choice(hand)):
                await self._changed[user].wait()
                continue
            passing = "Pass" in str(hand.content.components[0]["components"][-1])
            await asyncio.sleep(
                self._habits.pick_seconds if passing else self._next_card_at - time.time()
            )
            if not (button := self._choice(hand := self.hand(user))):
                continue
            self._changed[user].clear()
            if not passing:
                self._next_card_at = time.time() + self._habits.card_seconds
                number = shown.round_number(hand.content.text)
                self._last_card = time.time(), (number, *shown.cards_in(button["label"]))
            presses = [button["custom_id"]]
            if self._rng.random() < self._habits.clumsiness:
                presses.append(
                    self._rng.choice([presses[0], self._rng.choice(old_presses or presses)])
                )
            old_presses = [*old_presses[-20:], presses[0]]
            if all(await asyncio.gather(*(self._press(user, hand, press) for press in presses))):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed[user].wait(), PATIENCE_SECONDS)

    def _choice(self, hand):
        enabled = hand.content.enabled
        if urgent := enabled.get("I'm back") or enabled.get("Pass"):
            return urgent
        cards = [button for label, button in enabled.items() if shown.cards_in(label)]
        picked = [button for button in cards if button.get("emoji") == {"name": "📤"}]
        pool = picked if len(picked) > 3 else [button for button in cards if button not in picked]
        return self._rng.choice(pool) if pool else None

    def _look(self, user, message):
        self._changed[user].set()
        now, text = time.time(), message.content.text
        if not (number := shown.round_number(text)):
            return
        for line in text.splitlines():
            if line.startswith(("## ", "-# Last trick:")) and (trick := shown.cards_in(line)):
                self.seen.tricks.add((number, tuple(trick)))
                for card in trick:
                    self.seen.first_seen.setdefault((number, card), now)
                if (
                    self._last_card
                    and (number, trick[-1]) == self._last_card[1]
                    and line[0] == "#"
                    and "**Your turn" in text
                ):
                    self.seen.handovers.append((self._last_card[0], now))
                    self._last_card = None
            elif line.startswith("You pass"):
                self.seen.passes.add((number, user, tuple(shown.cards_in(line))))

    async def _press(self, user, message, custom_id):
        return await self._answered(self._discord.press(user, message, custom_id))

    async def _answered(self, sending):
        interaction = await sending
        with suppress(TimeoutError):
            await asyncio.wait_for(interaction.answered.wait(), PATIENCE_SECONDS)
        self.seen.presses.append((interaction.made_at, interaction.answered_at))
        return interaction.answered_at

"""Simulated people, who know only what the loopback Discord shows them."""

import asyncio
import math
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

from tests.support import shown
from tests.support.loopback.world import EPHEMERAL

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
    idle_seconds: float | None = None
    """After this long with no change to their hand, they press Refresh."""
    favourite: int | None = None
    """If set, they always press the card at this place among those that they may."""


@dataclass
class Observations:
    presses: list = field(default_factory=list)
    handovers: list = field(default_factory=list)
    """When a card was pressed, and when the next player's hand showed it with live buttons."""
    first_seen: dict = field(default_factory=dict)
    """By round and card: when a hand first showed it played."""
    board_edits: list = field(default_factory=list)
    """When each was, and the round and trick that it showed."""
    in_public: list = field(default_factory=list)
    tricks: set = field(default_factory=set)
    passes: set = field(default_factory=set)
    cut_off: set = field(default_factory=set)
    """The ids of replies that appeared just as the bot was killed."""


def _progress(board):
    """The round and the trick that a message in the channel shows. A result is past them all."""
    if not (number := shown.round_number(board)):
        return (math.inf, 0) if "🏆" in board else (0, 0)
    trick = re.search(r"· trick (\d+) of", board)
    return number, int(trick[1]) if trick else 0


class Party:
    """The people at one table."""

    def __init__(self, discord, size, habits, seed, where=None, **options):
        """`where` is the kind of channel. Without the bot in it, they play through My hand."""
        self.users = [next(_user_ids) for _ in range(size)]
        self.channel, self._where = None, where or {}
        self.seen = Observations()
        self._discord, self._habits, self._options = discord, habits, options
        self._rng = Random(seed)
        self._changed = {user: asyncio.Event() for user in self.users}
        self._last_card = None
        self._next_card_at = 0

    async def play(self, channel=None):
        if not self.channel:
            await self.sit_down(channel)
        await asyncio.gather(*map(self._play_as, self.users))

    async def enter(self, channel):
        """Play alone in the channel's tournament."""
        (user,), self.channel = self.users, channel
        self._discord.world.dm(user).watchers.append(partial(self._look, user))
        while not self.hand(user):
            board = next(m for m in channel.public()[::-1] if "Play" in m.content.enabled)
            await self._press(user, board, board.content.enabled["Play"]["custom_id"])
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed[user].wait(), 3 * PATIENCE_SECONDS)
        await self._play_as(user)

    async def sit_down(self, channel=None):
        self.channel = channel or await self._discord.new_channel(**self._where)
        self.channel.watchers.append(self._look_at_channel)
        if not self.channel.has_bot:
            self._discord.world.closed_dms |= set(self.users)
        for user in self.users:
            self._discord.world.dm(user).watchers.append(partial(self._look, user))
        opener = self.users[0]
        while not self.channel.public():
            await self._answered(
                self._discord.run(opener, self.channel, "hearts start", **self._options)
            )
            if self.channel.messages and not self.channel.public():
                await self._answered(self._discord.run(opener, self.channel, "hearts status"))
        while "Join" in (board := self._latest_in_channel()).content.enabled:
            absent = [user for user in self.users if f"u{user}" not in board.content.text]
            user, label = (absent[0], "Join") if absent else (opener, "Start")
            await self._press(user, board, board.content.enabled[label]["custom_id"])
            await asyncio.sleep(0.1)

    def _latest_in_channel(self):
        assert self.channel.public(), f"The lobby has vanished:\n{self.seen.in_public}"
        return self.channel.public()[-1]

    def hand(self, user):
        if self.channel.has_bot:
            theirs = self._discord.world.dm(user).public()
        else:
            theirs = [m for m in self.channel.messages.values() if m.reader == user]
        buttons = {"Refresh", "Review", "Rematch", "Your score"}
        is_private = self.channel.has_bot
        return next(
            (
                message
                for message in reversed(theirs)
                if buttons & message.content.enabled.keys()
                and (is_private or message.flags & EPHEMERAL)
            ),
            None,
        )

    def _look_at_channel(self, message):
        if message.flags & EPHEMERAL:
            self._look(message.reader, message)
        else:
            self.seen.board_edits.append((time.time(), _progress(message.content.text)))
            self.seen.in_public.append((self._discord.clock(), message.content.text))

    async def _wait_for_change(self, user, hand):
        """A hand that stays still for long may be frozen, and a press brings it back."""
        with suppress(TimeoutError):
            patience = self._habits.idle_seconds if hand or self.channel.has_bot else 0.3
            await asyncio.wait_for(self._changed[user].wait(), patience)
            return
        if hand:
            await self._press(user, hand, hand.content.enabled["Refresh"]["custom_id"])
        elif not self.channel.has_bot:
            board = next(m for m in self.channel.public()[::-1] if "My hand" in m.content.enabled)
            await self._press(user, board, board.content.enabled["My hand"]["custom_id"])

    async def _play_as(self, user):
        old_presses = []
        while not (hand := self.hand(user)) or "Refresh" in hand.content.enabled:
            self._changed[user].clear()
            if not (hand and self._choice(hand)):
                await self._wait_for_change(user, self.hand(user))
                continue
            passing = "trick" not in hand.content.text.partition("###")[0]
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
        if pool and self._habits.favourite is not None:
            return pool[self._habits.favourite % len(pool)]
        return self._rng.choice(pool) if pool else None

    def _look(self, user, message):
        self._changed[user].set()
        now, text = time.time(), message.content.text
        if not (number := shown.round_number(text)):
            return
        lines = text.splitlines()
        on_table = shown.cards_in(" ".join(line for line in lines if line.startswith("### ")))
        recalled = [shown.cards_in(line) for line in lines if line.startswith("-# Last trick")]
        for trick in filter(None, (*recalled, on_table)):
            self.seen.tricks.add((number, tuple(trick)))
            for card in trick:
                self.seen.first_seen.setdefault((number, card), now)
        latest = on_table or next(iter(recalled), None)
        shows_it = latest and self._last_card and (number, latest[-1]) == self._last_card[1]
        if shows_it and "**Your turn" in text:
            self.seen.handovers.append((self._last_card[0], now))
            self._last_card = None
        for line in lines:
            if line.startswith("You pass"):
                self.seen.passes.add((number, user, tuple(shown.cards_in(line))))

    async def _press(self, user, message, custom_id):
        return await self._answered(self._discord.press(user, message, custom_id))

    async def _answered(self, sending):
        interaction = await sending
        with suppress(TimeoutError):
            await asyncio.wait_for(interaction.answered.wait(), PATIENCE_SECONDS)
        self.seen.presses.append((interaction.made_at, interaction.answered_at))
        return interaction.answered_at

"""The real bot in a SimCord server, and people to use it by slash command and button."""

import sqlite3
from contextlib import AsyncExitStack, closing
from random import Random

import discord
import simcord
from simcord.http import router

from bot.config import Settings
from bot.demo.offline import NO_LIMITS
from bot.demo.reading import buttons, caption, words
from bot.engine.cards import label, set_of
from bot.host import assembled
from bot.ui.buttons import Action, Press
from bot.ui.layout import AS_A_LETTER
from tests.support import shown


class Server:
    """Every message that the bot sends is checked for cards that its reader may not see."""

    def __init__(self, thinker, database, monkeypatch):
        self.database = database
        self.expects_errors = False
        self.rng = Random(1)
        self.settings = Settings.model_construct(hearts_database=database, hearts_pace=0)
        self.leaks = []
        self._thinker = thinker
        self._bot = AsyncExitStack()
        self._dispatch = router.dispatch
        monkeypatch.setattr(router, "dispatch", self._inspect)

    async def __aenter__(self):
        self.env = simcord.Env(await self._new_bot(), shard_count=1)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        await self.env.settle()
        return self

    async def __aexit__(self, *exception):
        try:
            await self.env.shutdown()
            self.env.raise_errors()
        finally:
            await self._bot.aclose()
        assert not self.leaks

    @property
    def services(self):
        return self.env.bot.services

    async def restart(self, while_down=lambda: None):
        await self._bot.aclose()
        while_down()
        await self.env.restart_bot(await self._new_bot())
        await self.env.settle()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def person(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        return Person(self, self.env.create_user(name), self.guild, self.channel, [role])

    async def table_of(self, *names, **options):
        """A started game: one round against `easy` unless the options say otherwise."""
        people = [self.person(name) if isinstance(name, str) else name for name in names]
        ends = {} if {"target", "rounds", "mode"} & options.keys() else {"rounds": 1}
        options = {k: v for k, v in ({"ai": "easy"} | ends | options).items() if v is not None}
        lobby = await people[0].run("hearts start", **options)
        for person in people[1:]:
            await person.press("Join", lobby)
        if len(people) < 4:
            await people[0].press("Start", lobby)
        return people

    def messages(self, channel=None, label=None):
        """What everyone in a channel sees; with a label, just the messages with that button."""
        public = [m for m in (channel or self.channel).history() if not m.flags.ephemeral]
        return [m for m in public if label is None or label in labels(m)]

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()

    async def game(self, table_id=1):
        return (await self.services.hall.table(table_id)).state

    def fail(self, method, path, status, code=0, times=None):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def delete(self, message):
        self.env.backend.delete_message(message.channel.id, message.id)

    def requests(self, method, prefix):
        return [r for r in self.env.http_requests if r.method == method and prefix in r.path]

    async def _new_bot(self):
        bot = assembled(self.settings, self._thinker, NO_LIMITS, self.rng)
        return await self._bot.enter_async_context(bot)

    def _inspect(self, backend, method, path, *, json=None, **rest):
        if isinstance(json, dict) and (components := json.get("data", json).get("components")):
            self._check_for_leaks(backend, path, json, components)
        return self._dispatch(backend, method, path, json=json, **rest)

    def _check_for_leaks(self, backend, path, json, components):
        text, pressable = shown.text_of(components), shown.buttons_of(components)
        presses = [Press.read(button["custom_id"]) for button in pressable]
        live = [p.table_id for p in presses if p.action in (Action.REFRESH, Action.MY_HAND)]
        if not live or not (number := shown.round_number(text)):
            return
        state = self.services.hall._loaded[live[0]].state
        round_ = (*state.game.finished, state.game.current)[number - 1]
        allowed = round_.public.played
        if (seat := state.seat_of(_only_reader(backend, path, json) or 0)) is not None:
            view = round_.view(seat)
            allowed |= view.hand | set_of(view.passed)
        named = shown.cards_in(" ".join([text, *(button["label"] for button in pressable)]))
        named += [card for press in presses for card in press.numbers]
        if set_of(named) & ~allowed:
            self.leaks.append((path, text))


def _only_reader(backend, path, json):
    """Who alone can see the message that a request writes; None if it is public."""
    _, kind, key, *rest = path.split("/")
    if kind == "channels":
        channel = backend.get_channel(int(key))
        return None if channel.guild_id else channel.recipient_ids[0]
    interaction = backend.interaction_by_token(rest[0])
    if json.get("type") == 4 or (kind == "webhooks" and len(rest) == 1):
        private = json.get("data", json).get("flags", 0) & 64
    else:
        target = int(rest[-1]) if rest[-1].isdecimal() else interaction.message_id
        target = target or interaction.source_message_id
        message = backend.messages.get(interaction.channel_id, {}).get(target)
        private = not message or message.is_ephemeral
    return interaction.user_id if private or not interaction.guild_id else None


class Person:
    def __init__(self, server, user, guild, channel, roles=()):
        self.server, self.user, self.channel = server, user, channel
        self.name, self.id = user.name, user.id
        self.member = guild.add_member(user, roles=roles)

    @property
    def dms(self):
        return self.user.dm_channel.history()

    @property
    def hand(self):
        return self.user.dm_channel.last_message

    @property
    def text(self):
        return words(self.hand)

    async def run(self, command, channel=None, **options):
        await self.server.wait(0.06)
        return _answer(await self.member.slash(channel or self.channel, command, **options))

    async def run_in_dm(self, command, **options):
        return _answer(await self.user.slash(command, **options))

    async def press(self, label, message=None):
        """Press a button, by default on the latest DM. Returns the answer."""
        message = message or self.hand
        stored = self.server.env.backend.get_message(message.channel.id, message.id)
        offered = shown.buttons_of(stored.components)
        (button, *_) = [b for b in offered if b["label"].removesuffix(AS_A_LETTER) == label]
        return await self._click(message, button["custom_id"])

    async def _click(self, message, custom_id):
        await self.server.wait(0.06)
        actor = self.member if message.guild else self.user
        return _answer(await actor.click(message, custom_id=custom_id))

    async def forge(self, custom_id, message=None):
        """A press that the message does not offer: one from an old view, or a made-up one."""
        message = message or self.hand
        stored = self.server.env.backend.get_message(message.channel.id, message.id)
        real = stored.components
        button = {"type": 2, "style": 2, "label": "forged", "custom_id": custom_id}
        stored.components = forged = [{"type": 1, "components": [button]}]
        try:
            return await self._click(message, custom_id)
        finally:
            if stored.components is forged:
                stored.components = real

    def close_dms(self):
        self.server.fail("*", f"/channels/{self.user.dm_channel.id}/messages*", 403, 50007)

    async def move(self, hand=None):
        """Pass or play if it is this person's turn. Returns whether it was."""
        hand = hand or self.hand
        if not (choices := playable(hand)):
            return False
        if "Pass" in labels(hand):
            for card in self.server.rng.sample(choices, 3):
                await self.press(card, hand)
            await self.press("Pass", hand)
        else:
            await self.press(self.server.rng.choice(choices), hand)
        return True

    def current(self, message):
        """A message as it is now."""
        in_channel = self.channel.history(viewer=self.member) if message.guild else self.dms
        return next(m for m in in_channel if m.id == message.id)


def _answer(result):
    assert result.acknowledged
    return (result.followups[-1] if result.followups else result.response).message


def labels(message, enabled=False):
    return [caption(button) for button in buttons(message) if not (enabled and button.disabled)]


def playable(message):
    return [label(card) for card in shown.cards_in(" ".join(labels(message, enabled=True)))]


def custom_id(message, label):
    return next(button.custom_id for button in buttons(message) if caption(button) == label)


def privately(message):
    assert message.flags.ephemeral
    return words(message)


async def play(*people, moves=10_000):
    """Take turns until nobody can move, or this many moves are made."""
    while moves:
        before = moves
        for person in people:
            if moves and await person.move():
                moves -= 1
        if moves == before:
            return


def on_turn(people):
    (person,) = [person for person in people if person.hand and playable(person.hand)]
    return person

"""The real bot in a SimCord server, and people to use it by slash command and button."""

import sqlite3
from contextlib import AsyncExitStack, closing, contextmanager
from random import Random

import discord
import simcord

from bot.assembly import assembled
from bot.club.scorekeeper import rebuild_ratings
from bot.config import Settings
from bot.demo.offline import NO_LIMITS
from bot.demo.reading import buttons, caption, words
from bot.engine.cards import label
from bot.ui.layout import AS_A_LETTER
from tests.support import shown
from tests.support.leaks import LeakChecker

PATIENCE = {"review": 29, "enter": 14, "hearts daily": 14, "hearts stats": 14, "hint": 14}


class Server:
    """Every message that the bot sends is checked for cards that its reader may not see."""

    def __init__(self, ai, database, monkeypatch):
        self.database = database
        self.expects_errors = False
        self.rng = Random(1)
        self.settings = Settings.model_construct(hearts_database=database, hearts_pace=0)
        self.checker = LeakChecker(monkeypatch, self._states)
        self._ai = ai
        self._bot = AsyncExitStack()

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
        assert not self.checker.leaks

    @property
    def services(self):
        return self.env.bot.services

    async def restart(self, while_down=lambda: None, off_for=0):
        with self.env._bot_scope():  # so that it reads SimCord's clock as it stops
            await self._bot.aclose()
        while_down()
        await self.wait(off_for)
        await self.env.restart_bot(await self._new_bot())
        await self.env.settle()

    async def wait(self, seconds):
        """In steps, since SimCord gives each only five seconds of real time."""
        step = 30 if seconds <= 20 * 60 else 6 * 60 * 60
        for _ in range(int(seconds // step)):
            await self.env.advance_time(step)
        await self.env.advance_time(seconds % step)

    @contextmanager
    def patient(self, action):
        """For the AI's long work. Timers under the limit take real time, so it is seldom raised."""
        self.env.settle_timeout = PATIENCE.get(action, 5)
        yield
        self.env.settle_timeout = 5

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
        if len(people) < options.get("players", 4):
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
        """The table's whole state, which the interface cannot reach."""
        with self.env._bot_scope():
            return (await self.services.hall.table(table_id))._ledger.state

    def fail(self, method, path, status, code=0, times=None):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def stop_failing(self):
        self.env.backend.faults.clear()

    async def gateway_event(self, name):
        """SimCord's gateway never drops, so this tells the bot what discord.py would."""
        with self.env._bot_scope():
            self.env.bot.dispatch(name, 0)
        await self.env.settle()

    async def rebuild_ratings(self):
        async with self.services.hall._store.transaction() as transaction:
            await rebuild_ratings(transaction)

    def is_stored(self, trace):
        return any(trace in path.read_bytes() for path in self.database.parent.glob("hearts.db*"))

    def delete(self, message):
        self.env.backend.delete_message(message.channel.id, message.id)

    def requests(self, method, prefix):
        return [r for r in self.env.http_requests if r.method == method and prefix in r.path]

    async def _new_bot(self):
        bot = assembled(self.settings, self._ai, NO_LIMITS, self.rng, is_offline=True)
        return await self._bot.enter_async_context(bot)

    def _states(self):
        loaded = self.services.hall._tables.loaded
        return {table_id: table._ledger.state for table_id, table in loaded.items()}


class Person:
    def __init__(self, server, user, guild, channel, roles=(), nick=None):
        self.server, self.user, self.channel = server, user, channel
        self.name, self.id = user.name, user.id
        self.member = guild.add_member(user, roles=roles, nick=nick)

    def rename(self, nickname):
        self.server.env.backend.get_guild(self.member.guild.id).members[self.id].nick = nickname

    @property
    def dms(self):
        return self.user.dm_channel.history()

    @property
    def hand(self):
        return next((dm for dm in reversed(self.dms) if dm.flags.components_v2), None)

    @property
    def text(self):
        return words(self.hand)

    async def run(self, command, channel=None, **options):
        await self.server.wait(0.06)
        with self.server.patient(command):
            return _answer(await self.member.slash(channel or self.channel, command, **options))

    async def run_in_dm(self, command, **options):
        with self.server.patient(command):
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
        with self.server.patient(custom_id.partition(":")[0]):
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

    async def open_form(self, label, message):
        return await self.member.click(message, label=label)

    async def submit(self, form, **changes):
        """With each field as the form offers it, but for these."""
        fields = (label["component"] for label in form.modal["components"])
        values = {
            f["custom_id"]: next(o["value"] for o in f["options"] if o["default"]) for f in fields
        }
        changed = {field.replace("_", " "): value for field, value in changes.items()}
        return _answer(
            await self.member.submit_modal(form, {k: [v] for k, v in (values | changed).items()})
        )

    async def leave(self):
        await self.press("Leave game", await self.run("hearts leave"))

    async def stop_alone(self):
        await self.press("Stop game", await self.run("hearts stop"))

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
    answer = result.followups[-1] if result.followups else result.response
    return answer and answer.message  # a pressed message may have been replaced since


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

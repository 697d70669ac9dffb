"""One person in an offline server, who types commands and the labels of buttons."""

import re
from contextlib import suppress
from typing import Any

import discord
import simcord

from bot.demo.reading import buttons, caption, offers, words
from bot.engine.cards import InvalidCard, label, read_cards
from bot.ui.buttons import Action
from bot.ui.languages import offered

_OPTION = re.compile(r"(\w+)\s*[:=]\s*")


class NotUnderstood(Exception):
    """What was typed is no command and no button."""


class Visitor:
    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._user = env.create_user("Guest")
        guild = env.create_guild("Demo", owner=self._user)
        self.channel = guild.create_text_channel("hearts")
        self.member = guild.add_member(self._user)
        self._seen: dict[int, tuple[str, discord.Message]] = {}
        """The latest to change comes last."""

    async def type(self, line: str) -> None:
        try:
            if line.startswith("/"):
                await self._command(line[1:])
                return
            for typed in _labels(line):
                await self._press(typed)
        except (simcord.SetupError, simcord.BackendError) as error:
            raise NotUnderstood(str(error).splitlines()[0]) from None

    def news(self) -> list[discord.Message]:
        """The messages that have appeared or changed since the last look."""
        messages = self._messages()
        self._seen = {id_: seen for id_, seen in self._seen.items() if id_ in messages}
        changed = []
        for message in messages.values():
            looks = repr([component.to_dict() for component in message.components])
            if self._seen.get(message.id, ("",))[0] != looks:
                self._seen.pop(message.id, None)
                self._seen[message.id] = looks, message
                changed.append(message)
        # A hand says all that the board does, and a hand in the channel all that its DM does.
        has_hand = any(offers(message, Action.REFRESH) for message in changed)
        distinct = {
            "hand" if offers(m, Action.REFRESH) else words(m): m
            for m in changed
            if not (has_hand and offers(m, Action.MY_HAND))
        }
        return sorted(distinct.values(), key=lambda message: message.id)

    def hand(self) -> discord.Message | None:
        return self._user.dm_channel.last_message

    def _messages(self) -> dict[int, discord.Message]:
        history = self._user.dm_channel.history(viewer=self._user)
        history += self.channel.history(viewer=self.member)
        return {message.id: message for message in history}

    async def _command(self, line: str) -> None:
        name, *named = _OPTION.split(line)
        options = {key: _value(text) for key, text in zip(named[::2], named[1::2], strict=True)}
        options |= dict.fromkeys(options.keys() & {"member", "player"}, self.member)  # the only one
        await self.member.slash(self.channel, " ".join(name.lower().split()), **options)

    async def _press(self, typed: str) -> None:
        wanted, which = typed.casefold(), 1
        if numbered := re.fullmatch(r"(\D+) (\d)", wanted):
            wanted, which = numbered[1], int(numbered[2])
        current = self._messages()
        for message in filter(None, map(current.get, reversed(self._seen))):
            matching = [b for b in buttons(message) if caption(b).casefold() == wanted]
            if not 1 <= which <= len(matching):
                continue
            if matching[which - 1].disabled:
                raise NotUnderstood(f"{typed} cannot be pressed now: only buttons in [ ] can.")
            clicker = self.member if message.channel.id == self.channel.id else self._user
            if (await clicker.click(message, custom_id=matching[which - 1].custom_id)).modal:
                raise NotUnderstood("That opens a form. Here, give /hearts start the options.")
            return
        raise NotUnderstood(f"There is no {typed} button. Type help to see what you can do.")


def _labels(line: str) -> list[str]:
    """`qs 10h 2c pass` is four presses; anything else is one."""
    *first, last = line.split()
    with suppress(InvalidCard):
        return [*map(label, read_cards(line))]
    with suppress(InvalidCard):
        return [*map(label, read_cards(" ".join(first))), last]
    return [line]


def _value(text: str) -> Any:
    text = text.strip().lower()
    if re.fullmatch(r"-?\d{1,18}", text):
        return int(text)
    spelled = {"true": True, "false": False} | {code.lower(): code for code in offered()}
    return spelled.get(text, text)

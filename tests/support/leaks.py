"""Checks every message that the bot sends for cards that its reader may not see."""

import re
from contextlib import suppress

from simcord.http import router

from bot.engine.cards import DECK, cards, set_of
from bot.errors import Refusal
from bot.ui.buttons import Action, Press
from bot.ui.layout import Screen
from tests.support import shown

NAMED_BY_THE_RULES = cards("QS JD 2C 3C 4C 2D 3D")
CARRIES_CARDS = (Action.SELECT, Action.MOVE)


class LeakChecker:
    """A message is held against the tables as they stood when it was drawn. It reads no words."""

    def __init__(self, monkeypatch, states):
        self.leaks = []
        self._drawn_at = {}
        draw, dispatch = Screen.__init__, router.dispatch

        def drawing(screen, *arguments, **named):
            draw(screen, *arguments, **named)
            self._drawn_at[_looks([screen.component], screen.content)] = states()

        def dispatching(backend, method, path, *, json=None, **rest):
            body = json.get("data", json) if isinstance(json, dict) else {}
            if body.get("components") and json.get("type") != 9:  # a form has no cards
                self._check(backend, path, json, body)
            return dispatch(backend, method, path, json=json, **rest)

        monkeypatch.setattr(Screen, "__init__", drawing)
        monkeypatch.setattr(router, "dispatch", dispatching)

    def _check(self, backend, path, json, body):
        text, custom_ids = looks = _looks(body["components"], body.get("content"))
        presses = [Press.read(custom_id) for custom_id in custom_ids]
        if any(press.action is Action.LEARN_CARD for press in presses):
            return  # its deal is fixed, and nobody's secret
        if not any(press.action in (Action.REFRESH, Action.MY_HAND) for press in presses):
            text = re.sub(r"`[^`]{2,3}`", _unless_a_rule, text)
        labels = [button["label"] for button in shown.buttons_of(body["components"])]
        named = shown.cards_in(" ".join([text, *labels]))
        named += [card for p in presses if p.action in CARRIES_CARDS for card in p.numbers]

        table_ids = [press.table_id for press in presses] or _tables_pressed(backend, path)
        state = self._drawn_at[looks].get(next(filter(None, table_ids), None))
        if set_of(named) & ~_visible(state, _only_reader(backend, path, json)):
            self.leaks.append((path, text))


def _tables_pressed(backend, path):
    """A message without buttons is about the table of the message that it answers."""
    _, kind, _, token, *_ = path.split("/")
    if kind == "channels":
        return []
    interaction = backend.interaction_by_token(token)
    pressed = backend.messages.get(interaction.channel_id, {}).get(interaction.source_message_id)
    for button in shown.buttons_of(pressed.components) if pressed else ():
        with suppress(Refusal):
            return [Press.read(button["custom_id"]).table_id]
    return []


def _looks(components, content):
    buttons = shown.buttons_of(components)
    return content or shown.text_of(components), tuple(b["custom_id"] for b in buttons)


def _unless_a_rule(code):
    return code[0] if set_of(shown.cards_in(code[0])) & ~NAMED_BY_THE_RULES else ""


def _visible(state, reader):
    if not state or not state.chairs:
        return 0
    chair, round_ = state.chair_of(reader or 0), state.game.latest
    if not chair or (not chair.is_seated_human and not state.ending):
        return round_.public.played
    if state.ending:
        return DECK
    view = round_.view(chair.seat)
    return round_.public.played | view.hand | set_of(view.passed)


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

"""Reading a Components V2 message as a client does."""

from collections.abc import Iterable, Iterator
from typing import Any

import discord

from bot.ui.buttons import Action, Press
from bot.ui.layout import AS_A_LETTER


def walk(components: Iterable[Any]) -> Iterator[Any]:
    for component in components:
        yield component
        yield from walk(getattr(component, "children", ()))


def buttons(message: discord.Message) -> list[discord.Button]:
    return [part for part in walk(message.components) if isinstance(part, discord.Button)]


def offers(message: discord.Message, action: Action) -> bool:
    """Whatever language its buttons are in."""
    return any(Press.read(str(button.custom_id)).action is action for button in buttons(message))


def caption(button: discord.Button) -> str:
    return (button.label or "").replace(AS_A_LETTER, "")


def words(message: discord.Message) -> str:
    texts = (part for part in walk(message.components) if isinstance(part, discord.TextDisplay))
    return (message.content or "\n".join(text.content for text in texts)).replace(AS_A_LETTER, "")

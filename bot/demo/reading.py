"""Reading a Components V2 message as a client does."""

from collections.abc import Iterable, Iterator
from typing import Any

import discord


def walk(components: Iterable[Any]) -> Iterator[Any]:
    for component in components:
        yield component
        yield from walk(getattr(component, "children", ()))


def buttons(message: discord.Message) -> list[discord.Button]:
    return [part for part in walk(message.components) if isinstance(part, discord.Button)]


def words(message: discord.Message) -> str:
    parts = walk(message.components)
    return "\n".join(part.content for part in parts if isinstance(part, discord.TextDisplay))

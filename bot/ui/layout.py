"""Messages as plain Components V2 data, which is cheap to build and to compare."""

import asyncio
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

from bot.tables.views import TurnView
from bot.ui.buttons import Press
from bot.ui.translation import tr

type Component = dict[str, Any]

BUTTONS_IN_A_ROW = 4  # Discord allows five, but a fifth wraps on a phone

FELT = 0x2E8B57
GOLD = 0xF0B232
GREY = 0x80848E

AS_A_LETTER = "\ufe0e"
"""Stops a phone from drawing the symbol before it as an emoji."""


class Attachment(NamedTuple):
    filename: str
    make: Callable[[], bytes]
    """Called off the event loop, and only if the message is sent."""


@dataclass(frozen=True, slots=True)
class Screen:
    """One message. Two screens are equal when they look the same."""

    component: Component
    """A container; or, beside `content`, a row of buttons."""
    attachment: Attachment | None = field(default=None, compare=False)
    content: str | None = None
    """Only a plain message has a push notification that can be read."""
    ping: int | None = None
    edition: str | None = None
    """A notification is never edited. It is posted once for each edition."""
    milestone: object = field(default=None, compare=False)
    """If set, a counted request is spent on this screen only when its milestone has changed."""
    is_farewell: bool = False
    """It only closes a message that is there, and is not worth a new one."""
    is_last: bool = field(default=False, compare=False)
    """The message has changed before, and never will again."""
    turn: TurnView | None = field(default=None, compare=False)
    """The turn that it shows to the player whose turn it is."""

    def adds_little_to(self, shown: Screen) -> bool:
        return self == shown or (self.milestone is not None and self.milestone == shown.milestone)

    async def to_send(self) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to send a message."""
        arguments: dict[str, Any] = {"view": _View(self.component)}
        if self.content:
            arguments["content"] = self.content
        if self.attachment:
            arguments["files"] = await self._files()
        if self.ping:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(self.ping)]
            )
        return arguments

    async def to_edit(self) -> dict[str, Any]:
        return {"view": _View(self.component), "attachments": await self._files()}

    async def _files(self) -> list[discord.File]:
        if not self.attachment:
            return []
        content = await asyncio.to_thread(self.attachment.make)
        return [discord.File(io.BytesIO(content), self.attachment.filename)]


class _View(discord.ui.LayoutView):
    """Has no items, so discord.py neither keeps it nor routes presses to it."""

    def __init__(self, component: Component) -> None:
        super().__init__(timeout=None)
        self._component = component

    def to_components(self) -> list[Component]:
        return [self._component]

    def has_components_v2(self) -> bool:
        return bool(self._component["type"] == ComponentType.container.value)


def panel(*parts: Component | None, colour: int = FELT) -> Component:
    children = [part for part in parts if part]
    return {"type": ComponentType.container.value, "accent_color": colour, "components": children}


def notice(words: str, *buttons: Component | None) -> Screen:
    return Screen(panel(text(words), *rows(buttons, width=3), colour=GREY))


def farewell(words: str) -> Screen:
    return replace(notice(words), is_farewell=True, is_last=True)


def text(*lines: str | None) -> Component | None:
    content = _legible("\n".join(line for line in lines if line))
    return {"type": ComponentType.text_display.value, "content": content} if content else None


def divider() -> Component:
    return {"type": ComponentType.separator.value}


def button(
    label: str,
    press: Press,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
    emoji: str | None = None,
) -> Component:
    made = {
        "type": ComponentType.button.value,
        "style": style.value,
        "label": _legible(label),
        "custom_id": press.custom_id,
        "disabled": not enabled,
    }
    return made | {"emoji": {"name": emoji}} if emoji else made


def rows(buttons: Iterable[Component | None], width: int = BUTTONS_IN_A_ROW) -> list[Component]:
    present = [one for one in buttons if one]
    return [
        {"type": ComponentType.action_row.value, "components": present[i : i + width]}
        for i in range(0, len(present), width)
    ]


def page_buttons(page: int, last: int, to_page: Callable[[int], Press]) -> list[Component]:
    """Previous and Next, for pages counted from 1."""
    if last == 1:
        return []
    return [
        button(tr("Previous"), to_page(page - 1), enabled=page > 1),
        button(tr("Next"), to_page(page + 1), enabled=page < last),
    ]


def picture(attachment: Attachment, description: str) -> Component:
    item = {"media": {"url": f"attachment://{attachment.filename}"}, "description": description}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def download(attachment: Attachment) -> Component:
    return {
        "type": ComponentType.file.value,
        "file": {"url": f"attachment://{attachment.filename}"},
    }


def _legible(words: str) -> str:
    """As emoji, the black suits vanish in the dark theme."""
    return words.replace("♣", f"♣{AS_A_LETTER}").replace("♠", f"♠{AS_A_LETTER}")


def grid(lines: Sequence[Sequence[object]]) -> str:
    """Right-aligned columns in a code block. Not for names, which could break out of it."""
    widths = [max(2, *(len(str(cell)) for cell in column)) for column in zip(*lines, strict=True)]
    gap = "  " if len(widths) <= 5 else " "
    aligned = (gap.join(map(str.rjust, map(str, line), widths, strict=True)) for line in lines)
    return "```\n" + "\n".join(aligned) + "\n```"

"""A Discord message, drawn in the terminal."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime

import discord
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from bot.demo.reading import caption, walk
from bot.engine.cards import DECK, each, label
from bot.ui.faces import emoji_name

_LABELS = {emoji_name(card): label(card) for card in each(DECK)}
_INLINE = re.compile(
    r"\\(?P<escaped>.)|\*\*(?P<bold>.+?)\*\*|\*(?P<italic>.+?)\*|`(?P<code>.+?)`"
    r"|<:(?P<card>\w+):\d+>|<[#@](?P<mention>\d+)>|<t:(?P<time>\d+):\w>|\[(?P<link>.+?)\]\(.+?\)"
)
_BUTTON_STYLES = {
    discord.ButtonStyle.primary: "bold white on blue",
    discord.ButtonStyle.success: "bold white on dark_green",
    discord.ButtonStyle.danger: "bold white on red",
}


def draw(message: discord.Message, where: str, names: Mapping[int, str]) -> Panel:
    parts: list[RenderableType] = [*_lines(message.content, names)]
    for part in walk(message.components):
        if isinstance(part, discord.TextDisplay):
            parts += _lines(part.content, names)
        elif isinstance(part, discord.ActionRow):
            buttons = (child for child in part.children if isinstance(child, discord.Button))
            parts.append(Text(" ").join(map(_button, buttons)))
        elif isinstance(part, discord.SeparatorComponent):
            parts.append(Rule(style="dim"))
    accent = getattr(message.components[0], "accent_colour", None) if message.components else None
    return Panel(Group(*parts), title=where, title_align="left", border_style=str(accent or "dim"))


def _lines(content: str, names: Mapping[int, str]) -> Iterator[Text]:
    in_code_block = False
    for line in content.splitlines():
        if line == "```":
            in_code_block = not in_code_block
        elif in_code_block:
            yield Text(line)
        else:
            marker, _, rest = line.partition(" ")
            style = {"-#": "dim", "##": "bold", "###": "bold"}.get(marker)
            yield _inline(rest if style else line, names, style or "")


def _inline(line: str, names: Mapping[int, str], style: str) -> Text:
    drawn, position = Text(style=style), 0
    for match in _INLINE.finditer(line):
        drawn.append(line[position : match.start()])
        kind, position = str(match.lastgroup), match.end()
        value = match[kind]
        if kind in ("bold", "italic"):
            drawn.append(_inline(value, names, kind))
        elif kind == "card":
            face = _LABELS[value]
            drawn.append(face, f"not dim {'red' if face[-1] in '♦♥' else 'black'} on bright_white")
        elif kind == "mention":
            drawn.append(names[int(value)])
        elif kind == "time":
            drawn.append(f"at {datetime.fromtimestamp(int(value)):%H:%M on %d %b}")
        else:
            drawn.append(value, "cyan" if kind == "code" else "")
    return drawn.append(line[position:])


def _button(button: discord.Button) -> Text:
    """Square brackets if it can be pressed, so that this shows without colour too."""
    face = f"{button.emoji or ''}{caption(button)}"
    if button.disabled:
        return Text(f" {face} ", "dim")
    return Text(f"[{face}]", _BUTTON_STYLES.get(button.style, "bold white on grey30"))

"""What a message's JSON shows."""

import re

from bot.engine.cards import DECK, each, label
from bot.ui.faces import emoji_name

_CARDS = {name(card): card for card in each(DECK) for name in (label, emoji_name)}
_CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♠♥]|\w+_of_(?:clubs|diamonds|spades|hearts)")


def parts(components):
    for component in components:
        yield component
        yield from parts(component.get("components", ()))


def text_of(components):
    return "\n".join(part["content"] for part in parts(components) if "content" in part)


def buttons_of(components):
    return [part for part in parts(components) if "custom_id" in part]


def cards_in(text):
    return [_CARDS[name] for name in _CARD.findall(text)]


def round_number(text):
    heading = re.search(r"\*\*Round (\d+)( of \d+)? ·", text)
    return int(heading[1]) if heading else None

"""How cards look in a message: as the application's own emojis, or as text until those exist."""

import asyncio
import logging
from collections.abc import Iterable

import discord

from bot.engine.cards import DECK, SUIT_NAMES, Card, each, label, rank_of, suit_of
from bot.ui.card_art import card_face
from bot.ui.delivery.failures import REQUEST_ERRORS, describe
from bot.ui.delivery.limiter import Limiter, Urgency

log = logging.getLogger(__name__)

_RANK_NAMES = (*range(2, 11), "jack", "queen", "king", "ace")


class Faces:
    def __init__(self) -> None:
        self._emojis: dict[Card, str] = {}

    def one(self, card: Card) -> str:
        return self._emojis.get(card) or f"`{label(card)}`"

    def several(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.one, cards))

    async def upload(self, client: discord.Client, limiter: Limiter) -> None:
        """Add the faces that the application lacks, and switch over once it has them all."""
        try:
            async with limiter.turn(Urgency.BOARD):
                uploaded = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
            for card in each(DECK):
                if (name := emoji_name(card)) not in uploaded:
                    image = await asyncio.to_thread(card_face, card)
                    async with limiter.turn(Urgency.BOARD):
                        emoji = await client.create_application_emoji(name=name, image=image)
                    uploaded[name] = emoji
        except REQUEST_ERRORS as error:
            log.warning("Cards are shown as text until the next start (%s)", describe(error))
        else:
            self._emojis = {card: str(uploaded[emoji_name(card)]) for card in each(DECK)}


def emoji_name(card: Card) -> str:
    """Also what a screen reader says."""
    return f"{_RANK_NAMES[rank_of(card)]}_of_{SUIT_NAMES[suit_of(card)]}"

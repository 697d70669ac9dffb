"""How cards look in a message: as the application's own emojis, or as text until those exist."""

import asyncio
import logging
from collections.abc import Iterable

from bot.engine.cards import DECK, Card, each, label, rank_of, set_of, suit_of
from bot.ui.card_art import card_face
from bot.ui.delivery.api import Api
from bot.ui.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from bot.ui.delivery.limiter import Urgency

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
RETRY_AFTER_REFUSAL_SECONDS = 60 * 60

_RANK_NAMES = (*range(2, 11), "jack", "queen", "king", "ace")
_SUIT_NAMES = ("clubs", "diamonds", "spades", "hearts")


class Faces:
    def __init__(self) -> None:
        self._emojis: dict[Card, str] = {}

    def one(self, card: Card) -> str:
        return self._emojis.get(card) or f"`{label(card)}`"

    def several(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.one, cards))

    async def upload(self, api: Api) -> None:
        """Add the faces that the application lacks, using each as soon as it is there."""
        try:
            async with api.limiter.turn(Urgency.BOARD):
                emojis = await api.client.fetch_application_emojis()
            uploaded = {emoji.name: str(emoji) for emoji in emojis}
            self._emojis = {c: uploaded[n] for c in each(DECK) if (n := emoji_name(c)) in uploaded}
            for card in each(DECK & ~set_of(self._emojis)):
                name, image = emoji_name(card), await asyncio.to_thread(card_face, card)
                async with api.limiter.turn(Urgency.BOARD):
                    emoji = await api.client.create_application_emoji(name=name, image=image)
                self._emojis[card] = str(emoji)
        except REQUEST_ERRORS as error:
            is_transient = classify(error) is Failure.TRANSIENT
            seconds = RETRY_SECONDS if is_transient else RETRY_AFTER_REFUSAL_SECONDS
            log.warning(
                "Some cards are text for now; next try in %d s (%s)", seconds, describe(error)
            )
            api.tasks.start_in(seconds, lambda: self.upload(api))


def emoji_name(card: Card) -> str:
    """Also what a screen reader says."""
    return f"{_RANK_NAMES[rank_of(card)]}_of_{_SUIT_NAMES[suit_of(card)]}"

"""The whole bot, attached to SimCord."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

import simcord

from bot.ai.pool import AiPool
from bot.assembly import assembled
from bot.config import Settings
from bot.engine.cards import DECK, each
from bot.ui.card_art import card_face
from bot.ui.delivery.limiter import Limits

NO_LIMITS = Limits(
    overall=10**9, spacing_seconds=0, channel_seconds=0, token_seconds=0, watching_seconds=0
)
"""SimCord has no rate limits, and its clock stands still between actions."""

SETTLE_SECONDS = 50
"""Long enough for a review. Sleeps shorter than this take real time."""


@asynccontextmanager
async def offline_bot(
    settings: Settings, ai: AiPool, rng: Random | None = None
) -> AsyncIterator[simcord.Env]:
    for card in each(DECK):  # beforehand, since SimCord gives a bot only five seconds to start
        card_face(card)
    async with (
        assembled(settings, ai, NO_LIMITS, rng, is_offline=True) as client,
        simcord.run(client, shard_count=1, settle_timeout=SETTLE_SECONDS) as env,
    ):
        yield env

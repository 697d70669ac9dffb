"""Chooses the AI's moves."""

from bot.ai import beginner
from bot.engine.cards import Card
from bot.engine.views import SeatView
from bot.levels import Level


class Thinker:
    async def choose(self, view: SeatView, level: Level) -> tuple[Card, ...]:
        return beginner.choose(view)

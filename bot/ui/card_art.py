"""Card faces, drawn to be legible at the size of an emoji on any background."""

import io
import math
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.engine.cards import Card, label, suit_of

SIZE = 512
OVERSAMPLING = 4
PIP_CENTRE, PIP_RADIUS = (256, 370), 122

BLACK, RED = "#17181c", "#d0142c"

Point = tuple[float, float]


@cache
def card_face(card: Card) -> bytes:
    """A 128-pixel PNG: the rank above one large pip."""
    image = Image.new("RGBA", (SIZE, SIZE))
    draw, suit = ImageDraw.Draw(image), suit_of(card)
    ink = RED if suit % 2 else BLACK
    draw.rounded_rectangle((46, 0, SIZE - 47, SIZE - 1), 56, "white", "#7d818a", 10)
    font = ImageFont.load_default(250)
    draw.text((SIZE / 2, 214), label(card)[:-1], ink, font, anchor="ms", stroke_width=9)
    (x, y), radius = PIP_CENTRE, PIP_RADIUS
    for shape in _PIPS[suit]:
        draw.polygon([(x + radius * dx, y + radius * dy) for dx, dy in shape], ink)
    png = io.BytesIO()
    image.reduce(OVERSAMPLING).save(png, "PNG")
    return png.getvalue()


def _around() -> list[float]:
    return [math.tau * step / 96 for step in range(96)]


def _disc(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * math.cos(t), y + radius * math.sin(t)) for t in _around()]


def _heart() -> list[Point]:
    def height(t: float) -> float:
        return 13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)

    return [(1.08 * math.sin(t) ** 3, -(height(t) + 2.5) / 15) for t in _around()]


_STEM: list[Point] = [(-0.07, 0), (0.07, 0), (0.12, 0.65), (0.4, 1), (-0.4, 1), (-0.12, 0.65)]
_LOBES: list[Point] = [(0, -0.56), (-0.58, 0.2), (0.58, 0.2)]
_PIPS: tuple[list[list[Point]], ...] = (
    [*(_disc(x, y, 0.43) for x, y in _LOBES), _disc(0, 0, 0.22), _STEM],
    [[(0, -1), (0.82, 0), (0, 1), (-0.82, 0)]],
    [[(0.88 * x, -0.84 * y - 0.2) for x, y in _heart()], _STEM],
    [_heart()],
)

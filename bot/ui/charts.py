"""Line charts that read on a phone, in either theme, and without colour.

They hold no words, since the font has only Latin letters.
"""

import io
import math
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 1440, 800
OVERSAMPLING = 2
LEFT, RIGHT, TOP, BOTTOM = 150, 130, 50, 100
TAG_RADIUS = 36
MOST_MARKERS = 25

PAPER, RULED, INK = "#24262b", "#43464f", "#dbdee1"
COLOURS = ("#f0b232", "#56b4e9", "#f28ab2", "#5fd3a6", "#b9a2ff", "#e8e8e8")
MARKER_SIDES = (24, 4, 3, 6, 5, 8)


def line_chart(series: Mapping[str, Sequence[int]]) -> bytes:
    """A PNG with a line for each series, tagged at its end with its key, which is one letter."""
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(46)
    values = [value for line in series.values() for value in line]
    steps = max(len(line) for line in series.values()) - 1
    levels = _ticks(min(values), max(values))

    def x(step: int) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * step / max(steps, 1)

    def y(value: int) -> float:
        share = (value - levels[0]) / (levels[-1] - levels[0])
        return HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * share

    for level in levels:
        draw.line([(LEFT, y(level)), (WIDTH - RIGHT, y(level))], RULED, 3)
        draw.text((LEFT - 24, y(level)), str(level), INK, font, anchor="rm")
    for step in _ticks(0, steps):
        if step <= steps:
            draw.text((x(step), HEIGHT - BOTTOM + 26), str(step), INK, font, anchor="mt")

    tag_heights = _spread({key: y(line[-1]) for key, line in series.items()})
    for (key, line), colour, sides in zip(series.items(), COLOURS, MARKER_SIDES, strict=False):
        points = [(x(step), y(value)) for step, value in enumerate(line)]
        draw.line(points, colour, 8, joint="curve")
        for point in points if steps <= MOST_MARKERS else ():
            draw.regular_polygon((*point, 17), sides, fill=colour)
        if key:
            tag = (WIDTH - RIGHT + 2 * TAG_RADIUS, tag_heights[key])
            draw.line([points[-1], tag], colour, 3)
            draw.circle(tag, TAG_RADIUS, colour)
            draw.text(tag, key, PAPER, font, anchor="mm", stroke_width=1)

    png = io.BytesIO()
    image.reduce(OVERSAMPLING).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _ticks(low: int, high: int) -> range:
    """Up to about six round numbers that enclose `low` to `high`."""
    rough = max((high - low) / 5, 1)
    power = 10 ** math.floor(math.log10(rough))
    gap = next(n * power for n in (1, 2, 5, 10) if n * power >= rough)
    return range(low // gap * gap, max(high, low + 1) + gap, gap)


def _spread(heights: Mapping[str, float]) -> dict[str, float]:
    """Move tags down until none overlaps the one above, then up until all are in the picture."""
    spread, previous = {}, -math.inf
    for key in sorted(heights, key=heights.__getitem__):
        previous = spread[key] = max(heights[key], previous + 2.1 * TAG_RADIUS)
    overflow = max(0, previous - (HEIGHT - TAG_RADIUS))
    return {key: height - overflow for key, height in spread.items()}

"""Draws the fan of three cards that stands for a game."""

import math
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Point = tuple[float, float]

# Pillow's shapes have jagged edges, so the fan is drawn at twice its size and then reduced.
_WIDTH, _HEIGHT = 420, 588
_CANVAS = 1100, 900
_SPREAD_DEGREES = 17
_PAPER, _RED, _BLACK = "#fffefa", "#c8182b", "#1b2129"


@cache
def font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    """Pillow's own font has no å, æ or ø, and a server may have no others."""
    path = files("font_source_serif_pro") / "files" / f"SourceSerifPro-{weight}.ttf"
    return ImageFont.truetype(str(path), size)


def fan(cards: tuple[str, ...]) -> Image.Image:
    picture = Image.new("RGBA", _CANVAS)
    left, top = (_CANVAS[0] - _WIDTH) // 2, 110
    pivot = _CANVAS[0] / 2, top + 1.3 * _HEIGHT
    for turn, card in zip((1, 0, -1), cards, strict=True):
        layer = Image.new("RGBA", _CANVAS, f"{_PAPER}00")
        layer.alpha_composite(_face(card), (left, top))
        layer = layer.rotate(turn * _SPREAD_DEGREES, Image.Resampling.BILINEAR, center=pivot)
        shade = layer.getchannel("A").filter(ImageFilter.BoxBlur(14))
        shadow = Image.new("RGBA", _CANVAS)
        shadow.putalpha(shade.point(lambda level: level // 2))
        picture.alpha_composite(shadow)
        picture.alpha_composite(layer)
    return picture.reduce(2)


def _face(card: str) -> Image.Image:
    rank, suit = card.replace("T", "10")[:-1], card[-1]
    colour = _RED if suit in "DH" else _BLACK
    face = Image.new("RGBA", (_WIDTH, _HEIGHT))
    draw = ImageDraw.Draw(face)
    draw.rounded_rectangle((0, 0, _WIDTH - 1, _HEIGHT - 1), 34, _PAPER)
    draw.text((78, 132), rank, colour, font(124, "Bold"), "ms")
    for x, y, size in [(78, 200, 42), (250, 390, 118)]:
        for outline in _suit_outlines(suit):
            draw.polygon([(x + size * dx, y + size * dy) for dx, dy in outline], colour)
    return face


def _suit_outlines(suit: str) -> list[list[Point]]:
    """Closed shapes within about one unit of the origin."""
    angles = [step * math.tau / 120 for step in range(120)]
    circle = [(math.sin(angle), math.cos(angle)) for angle in angles]
    heart = [(0.95 * math.sin(angle) ** 3, _heart_height(angle)) for angle in angles]
    stem = [(0.0, -0.1), (0.1, 0.6), (0.32, 1.0), (-0.32, 1.0), (-0.1, 0.6)]
    if suit == "H":
        return [heart]
    if suit == "S":
        return [[(0.95 * x, -0.88 * y - 0.15) for x, y in heart], stem]
    if suit == "D":
        return [[(0.8 * x * abs(x) ** 1.4, y * abs(y) ** 1.4) for x, y in circle]]
    leaves = [(0, -0.52), (-0.5, 0.18), (0.5, 0.18), (0, -0.1)]
    return [*([(x + 0.43 * dx, y + 0.43 * dy) for dx, dy in circle] for x, y in leaves), stem]


def _heart_height(angle: float) -> float:
    waves = enumerate((-13, 5, 2, 1), start=1)
    return sum(size * math.cos(n * angle) for n, size in waves) / 15.5 - 0.15

"""Draws a link's preview picture. It holds no card of the deal."""

import io
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont, ImageOps

from accounts.site_name import site_name
from frontend.previews.cards import fan, font

SIZE = 1200, 630
_LEFT, _COLUMN = 72, 620
_NAME_WIDTH = 420
_FELT, _FELT_EDGE = "#1a6b58", "#0a3027"
_GOLD, _CREAM, _QUIET = "#f0c35b", "#f7f3e8", "#c3dbd1"


@dataclass(frozen=True)
class Poster:
    """The content of a preview picture. It is also the key of the picture's cache."""

    cards: tuple[str, ...]
    eyebrow: str
    heading: str
    figure: str
    caption: str
    badges: tuple[str, ...] = ()
    site: str = field(default_factory=site_name)


@lru_cache(maxsize=128)
def draw_jpeg(poster: Poster) -> bytes:
    picture = _backdrop(poster.cards).copy()
    draw = ImageDraw.Draw(picture, "RGBA")
    for baseline, text, size, weight, colour in [
        (104, poster.eyebrow.upper(), 30, "Bold", _GOLD),
        (186, poster.heading, 76, "Bold", _CREAM),
        (378, poster.figure, 164, "Bold", _GOLD),
        (446, poster.caption, 42, "Regular", _QUIET),
    ]:
        draw.text((_LEFT, baseline), text, colour, _fitted(text, size, weight), "ls")
    name_font = _fitted(poster.site, 46, "Bold", _NAME_WIDTH)
    left, badges_end = float(_LEFT), SIZE[0] - _LEFT - name_font.getlength(poster.site) - 12
    for badge in poster.badges:
        right = left + font(34, "Semibold").getlength(badge) + 52
        if right > badges_end:
            break
        draw.rounded_rectangle((left, 502, right, 566), 32, "#00000055")
        draw.text((left + 26, 545), badge, _CREAM, font(34, "Semibold"), "ls")
        left = right + 16
    draw.text((SIZE[0] - _LEFT, 549), poster.site, _CREAM, name_font, "rs")
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=88, subsampling=0)
    return jpeg.getvalue()


def _fitted(text: str, largest: int, weight: str, width: int = _COLUMN) -> ImageFont.FreeTypeFont:
    for size in range(largest, 12, -4):
        if font(size, weight).getlength(text) <= width:
            break
    return font(size, weight)


@lru_cache(maxsize=16)
def _backdrop(cards: tuple[str, ...]) -> Image.Image:
    glow = Image.radial_gradient("L").crop((0, 60, 190, 230))
    felt = ImageOps.colorize(glow.resize(SIZE, Image.Resampling.BILINEAR), _FELT, _FELT_EDGE)
    hand = fan(cards)
    felt.paste(hand, (660, 50), hand)
    return felt

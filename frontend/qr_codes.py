"""Draws a QR code as an SVG path."""

from functools import lru_cache
from typing import NamedTuple


class Drawing(NamedTuple):
    size: int
    path: str


@lru_cache(maxsize=64)
def draw(text: str) -> Drawing:
    """For the template `parts/qr.html`."""
    import qrcode  # slow to import

    code = qrcode.QRCode(border=3)
    code.add_data(text)
    rows = code.get_matrix()
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return Drawing(len(rows), "".join(squares))

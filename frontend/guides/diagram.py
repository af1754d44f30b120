"""Lays out the guide's picture of the opening position, in the units of its SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from frontend.guides.example import example_deal
from frontend.guides.layout import Area
from games.engine import Building, Clearing, Position, Variant

# The card's own size is repeated in diagram.html.
_CARD_WIDTH, _CARD_HEIGHT = 60, 84
_STEP = 68
_FACE_UP_STRIP, _FACE_DOWN_STRIP, _PEAK_STRIP = 26, 11, 40
_MARKER_ROOM = 40
_ROW = _CARD_HEIGHT + _MARKER_ROOM + 8

Point = tuple[int, int]


class Shape(NamedTuple):
    """A card in notation, or an empty place if `card` is None."""

    x: int
    y: int
    card: str | None
    is_beak: bool = False


class Marker(NamedTuple):
    """An area's number, on a line that reaches this far to each side."""

    x: int
    y: int
    reach: int


@dataclass(frozen=True)
class Diagram:
    width: int
    height: int
    shapes: list[Shape]
    markers: list[Marker]


def diagram_of(variant: Variant, areas: Sequence[Area]) -> Diagram:
    spots = _building_spots(variant) if isinstance(variant, Building) else _clearing_spots(variant)
    position = example_deal(variant)
    shapes = [shape for name, spot in spots.items() for shape in _pile(position, name, *spot)]
    return Diagram(
        width=max(shape.x for shape in shapes) + _CARD_WIDTH,
        height=max(shape.y for shape in shapes) + _CARD_HEIGHT,
        shapes=shapes,
        markers=[_above([spots[name] for name in area.piles]) for area in areas],
    )


def _building_spots(variant: Building) -> dict[str, Point]:
    hand = [*variant.cell_piles, *(name for name in "ws" if name in variant.piles)]
    across = max(len(variant.tableau), len(hand), len(variant.foundation_piles))
    fits_beside = len(hand) + len(variant.foundation_piles) <= across
    hand_y = _MARKER_ROOM + (0 if fits_beside else _ROW)
    return (
        _row(variant.foundation_piles, 0, _MARKER_ROOM)
        | _row(hand, (across - len(hand)) * _STEP, hand_y)
        | _row(variant.tableau, 0, hand_y + _ROW)
    )


def _clearing_spots(variant: Clearing) -> dict[str, Point]:
    spots = {
        name: (offset * _STEP // 2, _MARKER_ROOM + row * _PEAK_STRIP)
        for name, (row, offset) in variant.places.items()
    }
    right, lowest = (max(values) for values in zip(*spots.values(), strict=True))
    below = lowest + (variant.depth - 1) * _FACE_UP_STRIP + _ROW
    return spots | _row(("w", "s"), max(0, right - _STEP) // 2, below)


def _row(names: Sequence[str], x: int, y: int) -> dict[str, Point]:
    return {name: (x + n * _STEP, y) for n, name in enumerate(names)}


def _pile(position: Position, name: str, x: int, y: int) -> Iterator[Shape]:
    variant = position.variant
    has_beak = isinstance(variant, Building) and variant.foundations == "beak"
    cards = list(zip(position.piles[name], position.visible_piles()[name], strict=True))
    if not cards:
        yield Shape(x, y, None)
    for at, card in cards if name in variant.tableau else cards[-1:]:
        yield Shape(x, y, card, is_beak=has_beak and at == 0)
        y += _FACE_DOWN_STRIP if at in position.face_down else _FACE_UP_STRIP


def _above(spots: Sequence[Point]) -> Marker:
    xs, ys = zip(*spots, strict=True)
    reach = (max(xs) + _CARD_WIDTH - min(xs)) // 2
    return Marker(min(xs) + reach, min(ys) - _MARKER_ROOM // 2, reach)

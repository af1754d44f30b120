"""Australian and Russian: columns built in suit, where any face-up card moves with all on it."""

from typing import cast

from games.engine import Building, Position, Variant
from games.engine.building import BuildingPosition
from games.solver.kernels.in_suit.depth_first import decide
from games.solver.kernels.running import Prepared, run
from games.solver.kernels.suited import builds_in_suit, layout_of, notation_of, numbering
from games.solver.outcome import Solution


def fits(variant: Variant) -> bool:
    """Any columns, and no stock or one that is turned once, any number of cards at a time."""
    stock = variant.stock
    return (
        isinstance(variant, Building)
        and builds_in_suit(variant)
        and variant.lift == "group"
        and variant.foundations == "ace"
        and not (variant.wrap or variant.cells)
        and (stock is None or (stock.to == "waste" and stock.passes == 1))
    )


def search(position: Position, seconds: float) -> Solution:
    return run(decide, _prepare, cast(BuildingPosition, position), seconds)


def _prepare(position: BuildingPosition) -> Prepared:
    variant, numbers = position.variant, numbering(position)
    notation = notation_of(variant)
    waste, stock = position.piles.get("w", ()), position.piles.get("s", ())
    return (
        layout_of(position, notation.piles, numbers),
        len(variant.columns),
        sum(1 << numbers[at] for at in position.face_down),
        bytes(numbers[at] for at in waste + stock[::-1]),
        len(waste),
        variant.stock.draw if variant.stock else 0,
    ), notation

"""Penguin: columns built in suit, with free cells."""

from typing import cast

from games.engine import Building, Position, Variant
from games.engine.building import BuildingPosition
from games.solver.kernels.penguin.best_first import decide
from games.solver.kernels.running import Prepared, run
from games.solver.kernels.suited import builds_in_suit, layout_of, notation_of, numbering
from games.solver.outcome import Solution


def fits(variant: Variant) -> bool:
    """Any number of columns and cells; ranks wrap exactly when there is a beak."""
    return (
        isinstance(variant, Building)
        and builds_in_suit(variant)
        and variant.lift in ("sequence", "suit_sequence")
        and variant.wrap == (variant.foundations == "beak")
        and variant.face_up is None
        and variant.stock is None
    )


def search(position: Position, seconds: float) -> Solution:
    return run(decide, _prepare, cast(BuildingPosition, position), seconds)


def _prepare(position: BuildingPosition) -> Prepared:
    variant = position.variant
    notation = notation_of(variant)
    layout = layout_of(position, notation.piles, numbering(position))
    return (layout, len(variant.columns), variant.cells, variant.wrap), notation

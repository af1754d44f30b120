"""Australian and Russian: columns built in suit, where any face-up card moves with all on it."""

from typing import cast

from games.engine import Position, Variant
from games.engine.building import BuildingPosition
from games.solver.accepting import ANY, ANY_WASTE, Accepted, Stocks, accepts
from games.solver.kernels.in_suit.depth_first import decide
from games.solver.kernels.running import Prepared, run
from games.solver.kernels.suited import (
    BUILDS_IN_SUIT,
    MOST_PILES,
    layout_of,
    notation_of,
    numbering,
)
from games.solver.outcome import Solution

_RULES: Accepted = {
    **BUILDS_IN_SUIT,
    "face_up": ANY,
    "wrap": [False],
    "lift": ["group"],
    "cells": [0],
    "foundations": ["ace"],
    "stock": Stocks({**ANY_WASTE, "passes": [1]}, optional=True),
}


def fits(variant: Variant) -> bool:
    return accepts(variant, _RULES) and len(variant.piles) <= MOST_PILES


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

"""Penguin: columns built in suit, with free cells."""

from typing import cast

from games.engine import Building, Position, Variant
from games.engine.building import BuildingPosition
from games.solver.accepting import ANY, Accepted, accepts
from games.solver.kernels.penguin.best_first import decide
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
    "face_up": [None],
    "wrap": ANY,
    "lift": ["sequence", "suit_sequence"],
    "cells": ANY,
    "foundations": ["ace", "beak"],
    "stock": [None],
}


def fits(variant: Variant) -> bool:
    """Ranks must wrap exactly when there is a beak."""
    return (
        isinstance(variant, Building)
        and accepts(variant, _RULES)
        and variant.wrap == (variant.foundations == "beak")
        and len(variant.piles) <= MOST_PILES
    )


def search(position: Position, seconds: float) -> Solution:
    return run(decide, _prepare, cast(BuildingPosition, position), seconds)


def _prepare(position: BuildingPosition) -> Prepared:
    variant = position.variant
    notation = notation_of(variant)
    layout = layout_of(position, notation.piles, numbering(position))
    return (layout, len(variant.columns), variant.cells, variant.wrap), notation

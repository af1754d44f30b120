"""Golf, TriPeaks and Pyramid. Suits do not matter, and a position is the set of cards left."""

from typing import cast

from games.engine import Clearing, Position, Variant
from games.engine.clearing import ClearingPosition
from games.solver.accepting import ANY, ANY_WASTE, Accepted, Stocks, accepts
from games.solver.kernels.clearing import neighbours, pairs
from games.solver.kernels.clearing.earliest_visits import MOST_CARDS, NEVER
from games.solver.kernels.running import run
from games.solver.outcome import Solution

_RULES: Accepted = {
    "family": ["clearing"],
    "suits": ANY,
    "copies": ANY,
    "rows": ANY,
    "depth": ANY,
    "covered_face_down": ANY,
    "play": ["pairs", "neighbours"],
    "wrap": ANY,
    "stock": Stocks(ANY_WASTE),
}


def fits(variant: Variant) -> bool:
    """Any tableau from one pack: neighbours in one pass, or pairs turned one card at a time."""
    stock = variant.stock
    if not isinstance(variant, Clearing) or stock is None or len(variant.pack) > MOST_CARDS:
        return False
    if not accepts(variant, _RULES):
        return False
    if variant.play == "neighbours":
        return stock.passes == 1
    talon = len(variant.pack) - len(variant.tableau) * variant.depth
    return stock.draw == 1 and stock.passes is not None and stock.passes * (talon + 1) <= NEVER


def search(position: Position, seconds: float) -> Solution:
    clearing = cast(ClearingPosition, position)
    game = neighbours if clearing.variant.play == "neighbours" else pairs
    return run(game.decide, game.prepare, clearing, seconds)

"""Klondike, with any number of cards to a draw."""

from games.engine import Building, Position, Variant
from games.solver.kernels.alternating import builds_alternately
from games.solver.kernels.alternating.attempts import Attempts
from games.solver.kernels.hash_table import new_table
from games.solver.outcome import Solution


def fits(variant: Variant) -> bool:
    stock = variant.stock
    return (
        isinstance(variant, Building)
        and builds_alternately(variant)
        and (variant.lift, variant.face_up) == ("sequence", 1)
        and (stock is not None and stock.to == "waste" and stock.passes is None)
    )


def search(position: Position, seconds: float) -> Solution:
    attempts = Attempts(position, seconds)
    return attempts.solution(attempts.descend(winning=new_table()))

from games.engine import Position, Variant
from games.solver.outcome import Solution


def fits(variant: Variant) -> bool:
    return False


def search(position: Position, seconds: float) -> Solution:
    return Solution("unknown")

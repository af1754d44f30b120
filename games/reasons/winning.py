"""Says why the first move of a winning line is worth making."""

from collections.abc import Sequence, Set

from games.engine import Building, Move, Position, is_won
from games.reasons import building, clearing, turning
from games.reasons.plan import plan_of
from games.reasons.reason import Reason


def of_move(position: Position, line: Sequence[Move], seen: Set[int]) -> Reason:
    """Why `line[0]`, given that `line` wins. Face-up cards count as seen."""
    plan = plan_of(position, line, seen)
    if is_won(plan[0].after):
        return Reason("wins")
    if plan[0].is_stock:
        return turning.why(plan)
    return building.why(plan) if isinstance(position.variant, Building) else clearing.why(plan)

"""Yukon: first the easier shared search, which proves most losses, then the real rules."""

from functools import cache

from games.engine import Building, Position, Variant
from games.solver.kernels.alternating import builds_alternately
from games.solver.kernels.alternating.attempts import Attempts
from games.solver.kernels.alternating.depth_first import descend
from games.solver.kernels.alternating.layout import blank_layout, new_line, read_position
from games.solver.kernels.alternating.notation import to_moves
from games.solver.kernels.hash_table import grown, new_table
from games.solver.kernels.yukon.exact import descend_exactly
from games.solver.outcome import Solution


def fits(variant: Variant) -> bool:
    return (
        isinstance(variant, Building)
        and builds_alternately(variant)
        and (variant.lift, variant.take_back, variant.stock) == ("group", False, None)
    )


def search(position: Position, seconds: float) -> Solution:
    _compile()
    attempts = Attempts(seconds)
    layout, line = read_position(position)
    trial, winning = new_line(), grown(new_table())
    result = attempts.repeat(
        lambda finished, budget, seed: descend(layout, line, finished, winning, budget, seed)
    )
    if result >= 0:
        result = attempts.repeat(
            lambda finished, budget, seed: descend_exactly(
                layout, line, trial, finished, winning, budget, seed
            )
        )
    moves = to_moves(position, line[:result], is_exact=True) if result > 0 else ()
    return attempts.solution(result, moves)


@cache
def _compile() -> None:
    layout, table = blank_layout(), grown(new_table())
    descend(layout, new_line(), table, table, 0, 0)
    descend_exactly(layout, new_line(), new_line(), table, table, 0, 0)

"""Klondike, with any number of cards to a draw."""

from functools import cache

from games.engine import Building, Position, Variant
from games.solver.kernels.alternating import builds_alternately
from games.solver.kernels.alternating.attempts import Attempts
from games.solver.kernels.alternating.depth_first import descend
from games.solver.kernels.alternating.layout import blank_layout, new_line, read_position
from games.solver.kernels.alternating.notation import to_moves
from games.solver.kernels.hash_table import grown, new_table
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
    _compile()
    attempts = Attempts(seconds)
    layout, line = read_position(position)
    no_states = new_table()
    result = attempts.repeat(
        lambda finished, budget, seed: descend(layout, line, finished, no_states, budget, seed)
    )
    return attempts.solution(result, to_moves(position, line[:result]) if result > 0 else ())


@cache
def _compile() -> None:
    descend(blank_layout(), new_line(), grown(new_table()), new_table(), 0, 0)

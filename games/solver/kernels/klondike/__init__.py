"""Klondike, with any number of cards to a draw."""

from functools import cache

from games.engine import Building, Position, Variant
from games.solver.kernels.alternating import builds_alternately
from games.solver.kernels.alternating.attempts import Attempts
from games.solver.kernels.alternating.descent import descend
from games.solver.kernels.alternating.layout import blank_layout, new_line, read_position
from games.solver.kernels.alternating.notation import written_out
from games.solver.kernels.room import empty_table
from games.solver.kernels.table import grown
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
    no_states = empty_table()
    result = attempts.repeat(
        lambda finished, budget, seed: descend(layout, line, finished, no_states, budget, seed)
    )
    return attempts.solution(result, written_out(position, line[:result]) if result > 0 else ())


@cache
def _compile() -> None:
    descend(blank_layout(), new_line(), grown(empty_table()), empty_table(), 0, 0)

"""Yukon: first the easier shared search, which proves most losses, then the real rules."""

from functools import cache

from games.engine import Position, Variant
from games.solver.accepting import ANY, Accepted, accepts
from games.solver.kernels.alternating import BUILDS_ALTERNATELY
from games.solver.kernels.alternating.attempts import Attempts
from games.solver.kernels.alternating.layout import blank_layout, new_line
from games.solver.kernels.hash_table import grown, new_table
from games.solver.kernels.yukon.exact import descend_exactly
from games.solver.outcome import Solution

_RULES: Accepted = {
    **BUILDS_ALTERNATELY,
    "face_up": ANY,
    "lift": ["group"],
    "take_back": [False],
    "stock": [None],
}


def fits(variant: Variant) -> bool:
    return accepts(variant, _RULES)


def search(position: Position, seconds: float) -> Solution:
    _compile()
    attempts = Attempts(position, seconds)
    layout, line, trial, winning = attempts.layout, attempts.line, new_line(), grown(new_table())
    result = attempts.descend(winning)
    if result >= 0:
        result = attempts.repeat(
            lambda finished, *rest: descend_exactly(layout, line, trial, finished, winning, *rest)
        )
    return attempts.solution(result, is_exact=True)


@cache
def _compile() -> None:
    descend_exactly(blank_layout(), new_line(), new_line(), new_table(), new_table(), 0, 0)

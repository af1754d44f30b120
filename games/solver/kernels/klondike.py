"""Klondike, with any number of cards to a draw."""

from games.engine import Position, Variant
from games.solver.accepting import ANY, ANY_WASTE, Accepted, Stocks, accepts
from games.solver.kernels.alternating import BUILDS_ALTERNATELY
from games.solver.kernels.alternating.attempts import Attempts
from games.solver.kernels.hash_table import new_table
from games.solver.outcome import Solution

_RULES: Accepted = {
    **BUILDS_ALTERNATELY,
    "face_up": [1],
    "lift": ["sequence"],
    "take_back": ANY,
    "stock": Stocks({**ANY_WASTE, "passes": [None]}),
}


def fits(variant: Variant) -> bool:
    return accepts(variant, _RULES)


def search(position: Position, seconds: float) -> Solution:
    attempts = Attempts(position, seconds)
    return attempts.solution(attempts.descend(winning=new_table()))

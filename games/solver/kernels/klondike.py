"""Klondike, with any number of cards to a draw."""

from dataclasses import replace

from games.engine import Position, Variant
from games.solver.accepting import ANY, ANY_WASTE, Accepted, Stocks, accepts
from games.solver.kernels.alternating import BUILDS_ALTERNATELY
from games.solver.kernels.alternating.attempts import Attempts
from games.solver.kernels.alternating.depth_first import LOST, UNDECIDED
from games.solver.kernels.hash_table import new_table
from games.solver.outcome import Solution

# Most deals are decided by then, after some 30,000 states.
_FIRST_ATTEMPTS = 60
_SHARE_FOR_EASIER = 0.75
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
    result = attempts.descend(new_table(), _FIRST_ATTEMPTS)
    if result == UNDECIDED and attempts.layout["draw"] > 1:
        easier = _search_drawing_singly(position, attempts.seconds_left * _SHARE_FOR_EASIER)
        if easier.verdict == "lost":
            real = attempts.solution(LOST)
            return replace(real, states=real.states + easier.states)
    if result == UNDECIDED:
        result = attempts.descend(new_table())
    return attempts.solution(result)


def _search_drawing_singly(position: Position, seconds: float) -> Solution:
    """Searches the game in which every card of the stock is always within reach.

    It has every real line, so its loss is a real loss. It has far fewer states too, as a card can
    wait in the stock until it is needed.
    """
    variant = position.variant
    assert variant.stock is not None
    easier = replace(variant, stock=replace(variant.stock, draw=1))
    return search(replace(position, variant=easier), seconds)

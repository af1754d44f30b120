"""The costs that rank Spider boards: one for each card that is not on its parent in suit.

The figures were fitted to the share of four-suit deals that a narrow beam wins. A sequence in mixed
suits costs more than no sequence at all: it has used up a move and must still be taken apart.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.solver.kernels.spider.board import FACES, NO_FACE, RANK

_COSTS = {
    "on_the_floor": 13,
    "on_another_suit": 21,
    "out_of_sequence": 13,
    "on_a_lower_card": 3,
    "king_on_a_card": 4,
    "dealt_out_of_sequence": 16,
    "dealt_on_another_suit": 14,
}
_VARIATION = 0.25


@lru_cache(maxsize=16)
def cost_tables(seed: int) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The cost of one face lying on another, and of its being next to be dealt there.

    Any seed but 0 varies the figures, so that a new search tries other moves.
    """
    factors = np.random.default_rng(seed).lognormal(0, _VARIATION if seed else 0, len(_COSTS))
    cost = {name: round(_COSTS[name] * by) for name, by in zip(_COSTS, factors, strict=True)}
    lower, upper = np.ogrid[:FACES, :FACES]
    in_suit, in_sequence = lower == upper + 1, lower & RANK == (upper & RANK) + 1
    links = np.select(
        [lower == NO_FACE, in_suit, in_sequence],
        [cost["on_the_floor"], 0, cost["on_another_suit"]],
        cost["out_of_sequence"]
        + cost["on_a_lower_card"] * (upper & RANK >= lower & RANK)
        + cost["king_on_a_card"] * (upper & RANK == KING),
    )
    deals = np.select(
        [(upper == NO_FACE) | in_suit, in_sequence],
        [0, cost["dealt_on_another_suit"]],
        cost["dealt_out_of_sequence"],
    )
    return links.astype(np.int16), deals.astype(np.int16)

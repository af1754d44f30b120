"""Numbers the cards of a clearing game's tableau, and finds which cards cover which."""

import numpy as np

from games.engine.cards import rank
from games.engine.clearing import ClearingPosition
from games.solver.jit import helper
from games.solver.kernels.bits import lowest
from games.solver.kernels.running import Numbers


def list_tableau(position: ClearingPosition) -> tuple[list[str], list[int], Numbers]:
    """Each card's pile, its rank, and the set of cards that must leave before it.

    A card is numbered after all of those.
    """
    names: list[str] = []
    ranks: list[int] = []
    covers: list[int] = []
    pile_and_covers: dict[str, int] = {}
    for name in reversed(position.variant.tableau):
        above = 0
        for cover in position.variant.covers[name]:
            above |= pile_and_covers[cover]
        for at in reversed(position.piles[name]):
            covers.append(above)
            above |= 1 << len(names)
            names.append(name)
            ranks.append(rank(position.deck[at]))
        pile_and_covers[name] = above if position.piles[name] else 0
    return names, ranks, np.array(covers, np.int64)


@helper
def free_among(cards: int, left: int, covers: Numbers) -> int:
    """Those of `cards` that nothing in `left` covers."""
    free = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        free |= (covers[card] & left == 0) << card
    return free

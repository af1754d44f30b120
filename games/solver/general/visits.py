"""A hash table of the positions that a search has reached, with the least stock spent on each."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.board.playing import wide
from games.solver.jit import entry, helper

Visits = NDArray[Any]

VISIT = np.dtype([("key", np.int64), ("spent", np.int32)])


@helper
def _slot(visits: Visits, key: int) -> int:
    """The slot that holds the key, or the empty one where it belongs."""
    slot = (key & 0x7FFF_FFFF) * len(visits) >> 31
    while visits[slot].key != 0 and visits[slot].key != key:
        slot = slot + 1 if slot + 1 < len(visits) else 0
    return slot


@helper
def visit(visits: Visits, key: int, spent: int) -> bool:
    """Records a position. False if it was reached before with no more of the stock spent."""
    found = visits[_slot(visits, key)]
    if found.key != 0 and found.spent <= spent:
        return False
    found.key, found.spent = key, spent
    return True


@helper
def is_outdone(visits: Visits, key: int, spent: int) -> bool:
    found = visits[_slot(visits, key)]
    return bool(found.key != 0 and found.spent < spent)


@entry
def move_over(visits: Visits, larger: Visits) -> None:
    for old in visits:
        if old.key != 0:
            visit(larger, old.key, wide(old.spent))

"""The limits on time and memory, for a search that returns to Python between short steps."""

from time import process_time

import numpy as np

from games.solver.kernels.table import FIRST_SLOTS, MOST_SLOTS, Table, grown

_SECONDS_TO_GROW_A_SLOT = 5e-8


def empty_table() -> Table:
    return np.zeros(FIRST_SLOTS + 1, np.uint64)


def with_room(table: Table, keys: int, deadline: float) -> Table | None:
    """The table, grown if need be to take more keys, or None if time or memory has run out."""
    while (int(table[0]) + keys) * 4 > len(table) * 3:
        grown_by = process_time() + len(table) * _SECONDS_TO_GROW_A_SLOT
        if len(table) > MOST_SLOTS or grown_by > deadline:
            return None
        table = grown(table)
    return table if process_time() < deadline else None

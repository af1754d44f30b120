"""Stores the earliest time at which each position was reached.

Time counts turns of the stock. Turning is always allowed, so a position reached earlier can do
everything that it could later. The keys are stored whole in a `Table`, with the time in the low
bits.
"""

import numpy as np

from games.solver.jit import helper
from games.solver.kernels.hash_table import Table

MOST_CARDS = 52
_TIME_BITS = 7
NEVER = (1 << _TIME_BITS) - 1


@helper
def reach(table: Table, key: int, time: int) -> int:
    """Record a visit to a non-zero key of 57 bits, and return the earliest time before it."""
    one, half, slots = np.uint64(1), np.uint64(32), np.uint64(len(table) - 1)
    # Multiplying by an odd number scatters the keys and keeps them distinct.
    stored = np.uint64(key << _TIME_BITS) * np.uint64(0x9E3779B97F4A7C15)
    slot = ((stored >> half) * slots >> half) + one
    while table[slot]:
        before = table[slot] ^ stored
        if before <= np.uint64(NEVER):
            table[slot] = stored | min(before, np.uint64(time))
            return np.int64(before)  # type: ignore[return-value]
        slot = one if slot == slots else slot + one
    table[slot] = stored | np.uint64(time)
    table[0] += one
    return NEVER

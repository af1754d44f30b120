"""A hash table of visited positions that starts small and grows on demand.

A table is one array: its first word counts the keys, and the rest are slots. A search calls `add`
for each position, and `table = grown(table)` whenever `is_crowded(table)`. If a crowded table has
more than `MOST_SLOTS`, memory has run out.
"""

import numpy as np
from numpy.typing import NDArray

from games.solver.jit import entry, helper

Table = NDArray[np.uint64]

_GROWTH = 4
FIRST_SLOTS = 7 << 9
# 117 MB, and 147 MB while the keys move over. With every kernel compiled the process holds some
# 260 MB besides, so one size more could pass 512 MB.
MOST_SLOTS = FIRST_SLOTS * _GROWTH**6


@entry
def new_table() -> Table:
    return np.zeros(FIRST_SLOTS + 1, np.uint64)


@helper
def mix(word: int) -> int:
    """Scatter a word's bits. No two words give the same result, so a one-word key stays exact."""
    bits = np.uint64(word) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@helper
def _slot(table: Table, stored: np.uint64) -> np.uint64:
    """The slot that holds the key, or the empty one where it belongs."""
    one, half, slots = np.uint64(1), np.uint64(32), np.uint64(len(table) - 1)
    slot = ((stored >> half) * slots >> half) + one
    while table[slot] and table[slot] != stored:
        slot = one if slot == slots else slot + one
    return slot


@helper
def _stored(key: int) -> np.uint64:
    """The key as it is stored. Zero marks an empty slot, so the key 0 is stored as 1."""
    return np.uint64(key) if key else np.uint64(1)


@helper
def add(table: Table, key: int) -> bool:
    """Store a well-mixed 64-bit key, and say whether it is new."""
    stored = _stored(key)
    slot = _slot(table, stored)
    if table[slot]:
        return False
    table[slot] = stored
    table[0] += np.uint64(1)
    return True


@helper
def contains(table: Table, key: int) -> bool:
    return bool(table[_slot(table, _stored(key))])


@helper
def is_crowded(table: Table) -> bool:
    """Whether three slots in four are taken. Call it at least once in 400 additions."""
    return int(table[0]) * 4 > len(table) * 3


@entry
def grown(table: Table) -> Table:
    """A larger table with the same keys."""
    larger = np.zeros((len(table) - 1) * _GROWTH + 1, np.uint64)
    larger[0] = table[0]
    for slot in range(1, len(table)):
        stored = table[slot]
        if stored:
            larger[_slot(larger, stored)] = stored
    return larger

from numba import njit

from games.solver.kernels.hash_table import (
    FIRST_SLOTS,
    add,
    contains,
    grown,
    is_crowded,
    mix,
    new_table,
)


def fill_twice(count):
    table, new = new_table(), 0
    for number in range(2 * count):
        new += add(table, mix(number % count))
        if is_crowded(table):
            table = grown(table)
    found = 0
    for number in range(2 * count):
        found += contains(table, mix(number))
    return new, found, len(table)


def test_a_table_keeps_every_key_once_as_it_grows():
    new, found, words = njit(fill_twice)(50_000)
    assert new == found == 50_000
    assert words > FIRST_SLOTS * 16

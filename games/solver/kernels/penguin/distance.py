"""Estimates how far a Penguin position is from a win. The estimate only orders the search."""

from games.solver.jit import helper
from games.solver.kernels.bits import lowest, size
from games.solver.kernels.penguin.play import State
from games.solver.kernels.running import Numbers
from games.solver.kernels.suited import FLOOR, PACK, TOP, UNDER, wanted_home

WORST = 1023


@helper
def find_above(above: Numbers, board: Numbers, columns: int) -> None:
    """For each card, the cards above it in its column."""
    for card in range(len(above)):
        above[card] = 0
    for column in range(columns):
        card, passed = board[TOP, column], 0
        while card != FLOOR:
            above[card] = passed
            passed |= 1 << card
            card = board[UNDER, card]


@helper
def distance(state: State, above: Numbers) -> int:
    """From 0 to `WORST`. The weights were fitted to random deals."""
    wanted, in_the_way = wanted_home(state.home), 0
    while wanted:
        in_the_way += size(above[lowest(wanted)] & state.stray)
        wanted &= wanted - 1

    parked_sequences = size(state.cells & ~(state.cells >> 1))
    guess = (
        8 * size(state.stray)
        + 4 * size(PACK & ~state.home)
        + 6 * in_the_way
        + 3 * size(state.cells) * size(state.cells)
        + 8 * parked_sequences
    )
    return min(guess, WORST)

"""Guesses how far a Penguin position is from a win. It only orders the search."""

from games.solver.jit import helper
from games.solver.kernels.bits import lowest, size
from games.solver.kernels.penguin.play import State, on_parents
from games.solver.kernels.running import Numbers
from games.solver.kernels.suited import FLOOR, KINGS, PACK, TOP, UNDER, wanted_home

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
    """From 0 to `WORST`. The weights minimise the states searched over random deals."""
    linked, carried = on_parents(state), 0
    next_cards = state.stray >> 1 & linked
    while next_cards:
        carried |= next_cards
        next_cards = next_cards >> 1 & linked

    wanted, in_the_way = wanted_home(state.home), 0
    while wanted:
        in_the_way += size(above[lowest(wanted)] & state.stray)
        wanted &= wanted - 1

    cells_taken = size(state.cells)
    guess = (
        12 * size(state.stray)
        + 7 * size(PACK & ~state.home)
        + 6 * in_the_way
        + 3 * size(carried)
        + 5 * state.spaces
        + (4 + 2 * cells_taken) * cells_taken
        + 8 * size(state.cells & ~(state.cells >> 1))
        + 4 * size(state.cells & KINGS)
    )
    return min(int(guess) >> 1, WORST)

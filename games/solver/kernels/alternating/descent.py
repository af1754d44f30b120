"""A depth-first search that can be stopped, and started again in another order, at no loss.

Only states whose every move has been tried are stored as finished. Each successor of such a state
is finished too, or was on the line at the time and so is still reachable from the start through
unfinished states. Once the start is finished, then, so is everything that it leads to.
"""

from games.solver.jit import entry, helper
from games.solver.kernels.alternating.dead_ends import is_dead_end
from games.solver.kernels.alternating.layout import MOST_MOVES, Record, Records
from games.solver.kernels.alternating.masks import PACK
from games.solver.kernels.alternating.moves import key_of, list_moves, play
from games.solver.kernels.bits import lowest
from games.solver.kernels.table import Table, add, contains, mix

LOST, UNDECIDED = -1, -2
_BLUR = 48


@helper
def _promise(layout: Record, state: Record, number: int, goes_home: bool) -> int:
    """How early to try a move: those that uncover a card come first, those that undo one last."""
    card = 1 << number
    if card & state.home:
        return -14 if card & state.wanted else -20
    if not card & state.unmoved:
        return 20 if goes_home else -32
    if not card & layout.talon:
        return 76 if goes_home else 26
    if goes_home:
        return 26
    return 14 if card & state.wanted else 4


@helper
def choose_move(layout: Record, state: Record, seed: int) -> None:
    """Make the most promising untried move the current one. The seed blurs the order."""
    best = -(1 << 30)
    for goes_home in range(2):
        cards = state.to_home if goes_home else state.to_column
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            blur = (mix(seed + 2 * card + goes_home) & 255) * _BLUR >> 8
            promise = _promise(layout, state, card, goes_home == 1) + blur
            if promise > best:
                best, state.card, state.goes_home = promise, card, goes_home
    if state.goes_home:
        state.to_home ^= 1 << state.card
    else:
        state.to_column ^= 1 << state.card


@helper
def repeats(line: Records, depth: int) -> bool:
    """Whether a state is on the line already. No card becomes unmoved again, so look no further."""
    earlier = depth - 1
    while earlier >= 0 and line[earlier].unmoved == line[depth].unmoved:
        if line[earlier].key == line[depth].key:
            return True
        earlier -= 1
    return False


@entry
def descend(
    layout: Record, line: Records, finished: Table, winning: Table, budget: int, seed: int
) -> int:
    """Search from the line's first state until about `budget` more states are finished.

    Returns `LOST`, `UNDECIDED`, or the number of moves to a win or to a state in `winning`.
    """
    depth, is_new = 0, True
    while depth >= 0:
        state = line[depth]
        if is_new:
            state.key = key_of(state)
            if contains(finished, state.key) or repeats(line, depth):
                depth, is_new = depth - 1, False
                continue
            if state.home == PACK or contains(winning, state.key):
                return depth
            list_moves(layout, state)
            has_choice = state.to_column or state.to_home & state.to_home - 1
            if has_choice and is_dead_end(layout, state):
                state.to_home = state.to_column = 0
        if budget <= 0 or depth + 1 == MOST_MOVES:
            return UNDECIDED
        is_new = state.to_home | state.to_column != 0
        if is_new:
            choose_move(layout, state, seed)
            play(layout, state, line[depth + 1])
            depth += 1
        else:
            add(finished, state.key)
            budget -= 1
            depth -= 1
    return LOST

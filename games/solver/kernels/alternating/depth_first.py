"""A depth-first search that can be restarted in another order without losing its work.

Only states whose every move has been tried are stored as finished. Each successor of such a state
is finished too, or was on the line at the time and so is still reachable from the start through
unfinished states. So when the start is finished, every state that it leads to is finished.
"""

from games.solver.jit import entry, helper
from games.solver.kernels.alternating.dead_ends import is_dead_end
from games.solver.kernels.alternating.layout import MOST_MOVES
from games.solver.kernels.alternating.masks import PACK
from games.solver.kernels.alternating.moves import key_of, list_moves, play
from games.solver.kernels.bits import lowest
from games.solver.kernels.hash_table import Table, add, contains, mix
from games.solver.kernels.running import Record, Records

LOST, UNDECIDED = -1, -2
_NOISE = 48


@helper
def _priority(layout: Record, state: Record, number: int, goes_home: bool) -> int:
    """A move's priority: highest if it uncovers a card, and lowest if it takes one back."""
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
    """Make the best untried move the current one. The seed adds noise to the priorities."""
    best = -(1 << 30)
    for goes_home in range(2):
        cards = state.to_home if goes_home else state.to_column
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            noise = (mix(seed + 2 * card + goes_home) & 255) * _NOISE >> 8
            priority = _priority(layout, state, card, goes_home == 1) + noise
            if priority > best:
                best, state.card, state.goes_home = priority, card, goes_home
    if state.goes_home:
        state.to_home ^= 1 << state.card
    else:
        state.to_column ^= 1 << state.card


@helper
def repeats(line: Records, depth: int) -> bool:
    """Whether a state is already on the line. Only those with equal unmoved cards can match."""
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

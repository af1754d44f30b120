"""Searches Penguin's positions, the most promising first.

There are three stages, each begun when the one before has run out of positions. The first joins
sequences at once, and wins most deals. The second tries every move, but sends the beak home as soon
as it can. The third keeps the beak for its king to lie on, and so covers every line.
"""

import numpy as np

from games.solver.jit import entry, helper
from games.solver.kernels.hash_table import add, grown, is_crowded, mix, new_table
from games.solver.kernels.penguin.distance import WORST, distance, find_above
from games.solver.kernels.penguin.play import (
    STATE_FIELDS,
    State,
    list_moves,
    play,
    play_forced,
    set_up,
)
from games.solver.kernels.running import (
    LINE_WORDS,
    LOST,
    UNKNOWN,
    WON,
    Line,
    Numbers,
    Records,
    must_stop,
)
from games.solver.kernels.suited import ACES, BOARD_SHAPE, PACK, lay_out, transcribe

# A node is a state, the node and step that led to it, and the next node waiting at its distance.
_NODE = np.dtype([(name, np.int64) for name in (*STATE_FIELDS, "parent", "step", "next")])
# There is a node for each slot of the table, so the last growth is to 147 MB of them.
_MOST_NODES_TO_GROW = 1 << 20
_NO_NODE = -1
# The steps out of node 0, which begin the stages.
_HASTY, _CAREFUL, _HOLDING_BEAK = -3, -2, -1


@helper
def _follow(state: State, step: int, board: Numbers, line: Line) -> None:
    if step == _HASTY:
        state.is_hasty = 1
    elif step == _HOLDING_BEAK:
        state.held = ACES & ~state.home
    elif step != _CAREFUL:
        play(state, board, step & 255, step >> 8, line)
    play_forced(state, board, line)


@helper
def _key(state: State) -> int:
    # A suit's 13 cards leave three bits spare.
    foundations = state.home | state.ridden << 13 | state.held << 14 | state.is_hasty << 15
    return mix(mix(mix(foundations) ^ state.stray) ^ state.cells)


@helper
def _retrace(nodes: Records, last: int, board: Numbers, line: Line) -> None:
    """Write the steps from node 0 to `last`."""
    nodes[last].next = _NO_NODE
    while last:
        nodes[nodes[last].parent].next = last
        last = nodes[last].parent
    line[0], node = 0, nodes[0].next
    while node != _NO_NODE:
        _follow(nodes[0], nodes[node].step, board, line)
        node = nodes[node].next


@entry
def decide(
    layout: bytes, columns: int, cells: int, has_beak: bool, line: Line, deadline: float
) -> tuple[int, int]:
    board, above = np.empty(BOARD_SHAPE, np.int64), np.empty(BOARD_SHAPE[1], np.int64)
    moves, waiting = np.empty(LINE_WORDS, np.int64), np.empty(WORST + 1, np.int64)
    table = new_table()
    nodes: Records = np.empty(len(table), _NODE)
    set_up(nodes[0], board, lay_out(board, layout), columns, has_beak)
    find_above(above, board, columns)
    for away in range(len(waiting)):
        waiting[away] = _NO_NODE
    stage, last_stage = _HASTY, _HOLDING_BEAK if has_beak else _CAREFUL
    moves[0], moves[1] = 1, stage
    node, count, nearest, states = 0, 1, WORST, 0
    while True:
        for at in range(1, moves[0] + 1):
            nodes[count] = nodes[node]
            child = nodes[count]
            child.parent, child.step, line[0] = node, moves[at], 0
            _follow(child, child.step, board, line)
            if child.home == PACK:
                _retrace(nodes, count, board, line)
                transcribe(line, board, columns, cells)
                return (WON if line[0] < LINE_WORDS - 1 else UNKNOWN), states
            if add(table, _key(child)):
                away = distance(child, above)
                child.next, waiting[away] = waiting[away], count
                count, nearest = count + 1, min(nearest, away)

        states += 1
        if must_stop(table, states, deadline):
            return UNKNOWN, states
        if is_crowded(table):
            if len(nodes) > _MOST_NODES_TO_GROW:
                return UNKNOWN, states
            table, known = grown(table), nodes
            nodes = np.empty(len(table), _NODE)
            for at in range(count):
                nodes[at] = known[at]

        while nearest < WORST and waiting[nearest] == _NO_NODE:
            nearest += 1
        node = waiting[nearest]
        if node != _NO_NODE:
            waiting[nearest] = nodes[node].next
            list_moves(nodes[node], cells, moves)
        elif stage == last_stage:
            return LOST, states
        else:
            node, stage = 0, stage + 1
            moves[0], moves[1] = 1, stage

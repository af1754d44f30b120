"""Searches Penguin's positions, the most promising first."""

import numpy as np
from numpy.typing import NDArray

from games.solver.jit import entry, helper
from games.solver.kernels.bits import size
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
    is_late,
    may_grow,
)
from games.solver.kernels.suited import ACES, BOARD_SHAPE, PACK, lay_out, transcribe
from games.solver.kernels.table import add, grown, is_crowded, mix, new_table

# A node is a state, the node and step that led to it, and the next node with the same score.
_NODE = np.dtype([(name, np.int64) for name in (*STATE_FIELDS, "parent", "step", "next")])
Nodes = NDArray[np.record]
_NONE = -1
_SCORES = 512


@helper
def _score(state: State) -> int:
    """Lower is nearer to a win."""
    return (
        4 * size(state.stray)
        + 2 * size(state.cells)
        + size(PACK & ~state.home)
        + 2 * (32 - state.spaces)
    )


@helper
def _follow(state: State, step: int, board: Numbers, held_back: int, line: Line) -> None:
    if step != _NONE:
        play(state, board, step & 255, step >> 8, line)
    play_forced(state, board, held_back, line)


@helper
def _retrace(nodes: Nodes, last: int, board: Numbers, held_back: int, line: Line) -> None:
    """Write the steps from node 0 to `last`."""
    nodes[last].next = _NONE
    while last:
        nodes[nodes[last].parent].next = last
        last = nodes[last].parent
    line[0], node = 0, nodes[0].next
    while node != _NONE:
        _follow(nodes[0], nodes[node].step, board, held_back, line)
        node = nodes[node].next


@entry
def decide(
    layout: bytes, columns: int, cells: int, has_beak: bool, line: Line, deadline: float
) -> tuple[int, int]:
    """Search with the beak sent home at once, then, if that loses, with the beak held back."""
    board = np.empty(BOARD_SHAPE, np.int64)
    moves, waiting = np.empty(LINE_WORDS, np.int64), np.empty(_SCORES, np.int64)
    home = lay_out(board, layout)
    states = 0
    for held_back in (0, ACES & ~home):
        table = new_table()
        nodes = np.empty(len(table), _NODE)
        set_up(nodes[0], board, home, columns, has_beak)
        for score in range(_SCORES):
            waiting[score] = _NONE
        node, count, best = 0, 1, _SCORES
        moves[0], moves[1] = 1, _NONE
        while True:
            for at in range(1, moves[0] + 1):
                nodes[count] = nodes[node]
                child = nodes[count]
                child.parent, child.step, line[0] = node, moves[at], 0
                _follow(child, moves[at], board, held_back, line)
                if child.home == PACK:
                    _retrace(nodes, count, board, held_back, line)
                    transcribe(line, board, columns, cells)
                    return (WON if line[0] < LINE_WORDS - 1 else UNKNOWN), states
                if add(
                    table,
                    mix(mix(mix(child.home | child.ridden << 13) ^ child.stray) ^ child.cells),
                ):
                    score = _score(child)
                    child.next, waiting[score] = waiting[score], count
                    count, best = count + 1, min(best, score)
            while best < _SCORES and waiting[best] == _NONE:
                best += 1
            if best == _SCORES:
                break
            states += 1
            if is_late(states, deadline):
                return UNKNOWN, states
            if is_crowded(table):
                if len(table) > 1 << 20 or not may_grow(table, deadline):
                    return UNKNOWN, states
                table, known = grown(table), nodes
                nodes = np.empty(len(table), _NODE)
                for node in range(count):
                    nodes[node] = known[node]
            node = waiting[best]
            waiting[best] = nodes[node].next
            list_moves(nodes[node], cells, held_back, moves)
        if not has_beak or not ACES & ~home:
            break
    return LOST, states

"""The compiled loop of the general search.

Positions wait in a queue for each *stage* of the game, and the search takes the cheapest of each
stage in turn. So it reaches the end game at once, like a narrow beam, and widens as it goes on. It
drops no position, so a game is lost when every queue is empty.
"""

from typing import Any

import numpy as np

from games.solver.board.encoding import Board, Line, Rules
from games.solver.board.playing import cards_left, copy_board, turn, wide
from games.solver.general.costs import cost
from games.solver.general.dead_ends import is_dead_end
from games.solver.general.keys import identify
from games.solver.general.phases import rows_remain
from games.solver.general.queues import COSTS, STAGES, Queues, put, take
from games.solver.general.steps import MOVE_MASK, TURNS_SHIFT, list_steps, play_step
from games.solver.general.strategies import Strategy
from games.solver.general.tree import SAVE_EVERY, Nodes, Saved, restore, save
from games.solver.general.visits import Visits, is_outdone, visit
from games.solver.jit import cpu_seconds, entry, helper

Progress = Any

WON, EXHAUSTED, PAUSED, FULL = range(4)
PROGRESS = np.dtype(
    [
        ("nodes", np.int64),  # node 0 is the start, and the last node is the win if there is one
        ("saved", np.int64),
        ("tried", np.int64),  # steps, also those that reached nothing new
    ]
)
_TRIES_BETWEEN_CLOCKS = 2048


@entry
def advance(
    boards: Board,
    rules: Rules,
    strategy: Strategy,
    progress: Progress,
    nodes: Nodes,
    saved: Saved,
    visits: Visits,
    queues: Queues,
    scratch: Line,
    most_tries: int,
    deadline: float,
) -> int:
    """Search on until a verdict, or until the tries, the time or the room run out.

    `boards` holds the start and three spare boards.
    """
    start, board, turned, child = boards[0], boards[1], boards[2], boards[3]
    steps, trail, path, costs = scratch[0], scratch[1], scratch[2], scratch[3]
    # Costs are scaled to fit the queues, with room for positions that look worse than the start.
    scale = min(256, 256 * COSTS * 2 // (3 * cost(start, rules, strategy, costs, True) + 1))
    next_clock = 0
    while progress.tried < most_tries:
        if progress.tried >= next_clock:
            next_clock = progress.tried + _TRIES_BETWEEN_CLOCKS
            if cpu_seconds() >= deadline:
                break
        if progress.nodes + len(steps) > len(nodes) or progress.saved == len(saved):
            return FULL
        at = take(queues, nodes) if progress.saved else 0
        if at < 0:
            return EXHAUSTED
        progress.tried += 1

        length, earlier = 0, at
        while earlier != 0 and (length == 0 or nodes[earlier].unsaved):
            path[length], earlier = nodes[earlier].step, wide(nodes[earlier].parent)
            length += 1
        if length:
            restore(board, rules, saved[nodes[earlier].next])
        for index in range(length - 1, -1, -1):
            play_step(board, rules, strategy.is_bold, path[index], trail)
        if rules.passes and not rules.deals_rows:
            key, spent = identify(board, rules, strategy.turns_singly)
            if is_outdone(visits, key, spent):
                continue
        if is_dead_end(board, rules, trail):
            if at == 0:
                return EXHAUSTED
            continue

        first, turns = progress.nodes, 0
        cost(board, rules, strategy, costs, True)
        count = list_steps(board, rules, strategy, turned, steps)
        copy_board(board, turned)
        for step in steps[:count]:
            while turns < step >> TURNS_SHIFT:
                turn(turned, rules)
                turns += 1
            copy_board(turned, child)
            play_step(child, rules, strategy.is_bold, step & MOVE_MASK, trail)
            progress.tried += 1
            key, spent = identify(child, rules, strategy.turns_singly)
            if not visit(visits, key, spent):
                continue
            node = nodes[progress.nodes]
            node.step, node.parent = step, at
            node.unsaved = (nodes[at].unsaved + 1) % SAVE_EVERY
            progress.nodes += 1
            if cards_left(child, rules) == 0:
                return WON
            price = cost(child, rules, strategy, costs, False)
            deals = rules.deals_rows and turns > 0
            node.stage = _stage(child, rules, strategy, wide(nodes[at].stage), deals)
            put(queues, nodes, progress.nodes - 1, price * scale >> 8)
        if at == 0 or (nodes[at].unsaved == 0 and progress.nodes > first):
            save(board, rules, saved[progress.saved])
            nodes[at].next = progress.saved
            progress.saved += 1
    return PAUSED


@entry
def spell_out(board: Board, rules: Rules, strategy: Strategy, step: int, trail: Line) -> int:
    """Play a step, write its moves to `trail`, and count them."""
    return play_step(board, rules, strategy.is_bold, step, trail)


@helper
def _stage(board: Board, rules: Rules, strategy: Strategy, before: int, deals: bool) -> int:
    """Each step leads to the next stage. A row of stages belongs to each row that is dealt."""
    width = strategy.stages_a_row
    if deals:
        return int(min(before - before % width + width, STAGES - 1))
    is_last = rows_remain(board, rules) and (before + 1) % width == 0
    return before if is_last else min(before + 1, STAGES - 1)

"""Looks for a short win with a beam search, which keeps only the best positions of each step.

A step is some turns of the stock, one move, and the safe moves home that follow it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.board.encoding import NO_RANK, SPOT_BITS, SPOT_MASK, TURN, Board, Line, Rules
from games.solver.board.moves import NO_MOVE, list_moves, most_moves, safe_move, uses_stock
from games.solver.board.playing import (
    can_turn,
    cards_left,
    copy_board,
    link,
    pile_of,
    play,
    size,
    turn,
)
from games.solver.jit import entry, helper
from games.solver.kernels.hash_table import mix
from games.solver.par.work_left import MOVE, work_left

Steps = NDArray[Any]

_STEP = np.dtype(
    [
        ("parent", np.int64),  # the parent's index in the previous beam
        ("turns", np.int64),
        ("moves", np.int64),
        ("length", np.int64),  # of the whole line so far
        ("tolls", np.int64),  # also of the whole line
        ("work", np.int64),  # an estimate of the work that is left
        ("is_won", np.bool_),
    ],
    align=True,
)
_CHILDREN_EACH = 30
_SEEN_SLOTS = 1 << 16
_PATIENCE = 20  # steps without improvement before the search gives up


def find_win(start: Board, rules: Rules, guide: Line, toll: int) -> Line | None:
    """The shortest win that the search finds, if it is no longer than the line `guide`.

    A move that the guide never makes counts as `toll` moves more. That keeps the search out of
    dead ends, and it still finds a better order for the guide's own moves.
    """
    tolls, limit = _tolls(start, rules, guide, toll), len(guide)
    # A stock adds choices that pay only much later, and a narrow beam drops them.
    width = 100 if rules["draw"] and not rules["clearing"] else 40
    boards, children = np.empty((2, width * _CHILDREN_EACH, len(start)), start.dtype)
    steps, child_steps = np.zeros((2, len(boards)), _STEP)
    trails = np.empty(boards.shape, np.int64)
    moves = np.empty(most_moves(start, rules), np.int64)
    seen = np.zeros(_SEEN_SLOTS, np.int64)
    boards[0] = start

    beam = np.zeros(1, np.int64)
    history: list[tuple[Steps, Line]] = []
    win, least_work, idle = None, np.inf, 0
    while idle < _PATIENCE:
        count = _expand(
            rules, beam, boards, steps, children, child_steps, trails, moves, seen, tolls, limit
        )
        if count == 0:
            break
        boards, children, steps, child_steps = children, boards, child_steps, steps
        beam = _best_first(steps[:count])[:width]
        history.append((steps[beam], trails[beam]))
        best = steps[beam[0]]
        if best["is_won"]:
            win, limit = _trace(history), int(best["length"]) - 1
        least_work, idle = (
            (best["work"], 0) if best["work"] < least_work else (least_work, idle + 1)
        )
    return win


def _tolls(board: Board, rules: Rules, guide: Line, toll: int) -> Line:
    """The toll for each card and spot. All empty columns count as one spot, as do all cells."""
    tolls = np.full((len(board), len(board)), toll)
    moves = guide[guide != TURN]
    tolls[moves >> SPOT_BITS, moves & SPOT_MASK] = 0
    for alike in (tolls[:, : rules["columns"]], tolls[:, rules["columns"] : rules["stock"]]):
        alike[:] = alike.min(axis=1, keepdims=True, initial=toll)
    return tolls


def _best_first(steps: Steps) -> Line:
    costs = MOVE * (steps["length"] + steps["tolls"]) + steps["work"]
    return np.argsort(np.where(steps["is_won"], steps["length"] - (1 << 30), costs), kind="stable")


def _trace(history: list[tuple[Steps, Line]]) -> Line:
    """The moves that led to the best position of the last step."""
    line: list[int] = []
    at = 0
    for steps, trails in reversed(history):
        line[:0] = [TURN] * steps[at]["turns"] + trails[at, : steps[at]["moves"]].tolist()
        at = steps[at]["parent"]
    return np.array(line, np.int64)


@entry
def _expand(
    rules: Rules,
    beam: Line,
    boards: Board,
    steps: Steps,
    children: Board,
    child_steps: Steps,
    trails: Line,
    moves: Line,
    seen: Line,
    tolls: Line,
    limit: int,
) -> int:
    """Write the new positions one step on that could still win in `limit` moves; count them."""
    count = 0
    for parent in range(len(beam)):
        board, before = boards[beam[parent]], steps[beam[parent]]
        talon = 0 if rules.deals_rows else size(board, rules.stock) + size(board, rules.waste)
        for turns in range(talon + 2):
            found = list_moves(board, rules, moves)
            if rules.deals_rows and can_turn(board, rules):
                moves[found] = TURN
                found += 1
            for index in range(found):
                move = moves[index]
                if count == len(children) or (turns and not uses_stock(board, rules, move)):
                    continue
                child, step = children[count], child_steps[count]
                copy_board(board, child)
                step.parent, step.turns, step.moves = parent, turns, 0
                step.tolls = before.tolls
                if move != TURN:
                    step.tolls += tolls[move >> SPOT_BITS, move & SPOT_MASK]
                while move != NO_MOVE:
                    play(child, rules, move)
                    trails[count, step.moves] = move
                    step.moves += 1
                    move = safe_move(child, rules)
                step.length = before.length + turns + step.moves
                left = cards_left(child, rules)
                moves_due = 0 if rules.collects or rules.pairs else left
                if step.length + moves_due <= limit and _is_new(child, rules, step.length, seen):
                    step.work, step.is_won = MOVE * moves_due + work_left(child, rules), left == 0
                    count += 1
            if talon == 0 or not can_turn(board, rules):
                break
            turn(board, rules)
    return count


@helper
def _is_new(board: Board, rules: Rules, length: int, seen: Line) -> bool:
    """Records a position. False if a line as short reached it, in any order of the piles."""
    first_gone = rules.waste if rules.clearing and not rules.pairs else rules.home
    key = mix(board[link(board, rules.waste)].rank - NO_RANK)
    for card in range(rules.first_card, len(board)):
        below = link(board, card)
        if below < rules.stock:
            below = 0 if below < rules.columns else rules.columns
        if pile_of(board, card) < first_gone:
            key += mix(card << SPOT_BITS | below)
    # A slot holds a key's high bits, and the length in the low ones.
    slot, key = key & _SEEN_SLOTS - 1, key & ~SPOT_MASK
    if key <= seen[slot] <= key + length:
        return False
    seen[slot] = key + length
    return True

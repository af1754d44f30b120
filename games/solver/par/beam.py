"""Looks for a short win with a beam search: of each step's positions, only the best go on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.solver.board.encoding import SPOT_BITS, SPOT_MASK, TURN, Board, Line, Rules
from games.solver.board.moves import NO_MOVE, follows, list_moves, most_moves, safe_move
from games.solver.board.playing import can_turn, cards_left, copy_board, link, play, size
from games.solver.jit import entry, helper

_WIDTH = 100
_CHILDREN = 30 * _WIDTH
_SEEN_SLOTS = 1 << 16
_PATIENCE = 20  # steps without a better position before the search gives up
_MIX = -0x61C8864680B583EB

# What led to a position: turns of the stock, then one move and the safe moves after it.
_STEP = np.dtype(
    [(name, np.int64) for name in ("parent", "turns", "moves", "length", "left", "score")]
)
Steps = NDArray[Any]
W = np.array([10, 10, 6, 4, 3, 4, 6, 10, 3, 5, 10, 0], np.int64)


def shorter_ending(board: Board, rules: Rules, line: Line, kept: int) -> Line | None:
    """A win from after the first `kept` moves that is no longer than the rest of the line."""
    boards, next_boards = np.empty((2, _CHILDREN, len(board)), board.dtype)
    steps, next_steps = np.zeros((2, _CHILDREN), _STEP)
    trails = np.empty((_CHILDREN, len(board)), np.int64)
    moves = np.empty(most_moves(board, rules), np.int64)
    seen = np.zeros(_SEEN_SLOTS, np.int64)
    boards[0] = board
    _advance(boards[0], rules, line[:kept])

    beam = np.zeros(1, np.int64)
    history: list[tuple[Steps, Line]] = []
    ending, limit = None, len(line) - kept
    best_outlook, idle = np.inf, 0
    while len(beam) and idle < _PATIENCE:
        count = _expand(
            rules, beam, boards, steps, next_boards, next_steps, trails, moves, seen, limit, W
        )
        if count == 0:
            break
        boards, next_boards, steps, next_steps = next_boards, boards, next_steps, steps
        beam = np.argsort(steps["score"][:count], kind="stable")[:_WIDTH]
        history.append((steps[beam], trails[beam]))
        best = steps[beam[0]]
        if best["left"] == 0:
            ending, limit = _trace(history), int(best["length"]) - 1
        outlook = best["score"] - W[0] * (best["length"] + best["left"])
        best_outlook, idle = (outlook, 0) if outlook < best_outlook else (best_outlook, idle + 1)
    return ending


def _trace(history: list[tuple[Steps, Line]]) -> Line:
    """The moves that led to the best position of the last step."""
    line: list[int] = []
    at = 0
    for steps, trails in reversed(history):
        line[:0] = [TURN] * steps[at]["turns"] + trails[at, : steps[at]["moves"]].tolist()
        at = steps[at]["parent"]
    return np.array(line, np.int64)


@entry
def _advance(board: Board, rules: Rules, line: Line) -> None:
    for move in line:
        play(board, rules, move)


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
    limit: int,
    w: Line,
) -> int:
    """Write the new positions one step on that could still win in `limit` moves; count them."""
    count = 0
    for parent in range(len(beam)):
        board = boards[beam[parent]]
        talon = 0 if rules.deals_rows else size(board, rules.stock) + size(board, rules.waste)
        for turns in range(talon + 2):
            found = list_moves(board, rules, moves)
            if rules.deals_rows and can_turn(board, rules):
                moves[found] = TURN
                found += 1
            for index in range(found):
                move = moves[index]
                if count == len(children) or (turns and not _needs_turn(board, rules, move)):
                    continue
                child, step = children[count], child_steps[count]
                copy_board(board, child)
                step.parent, step.turns, step.moves = parent, turns, 0
                while move != NO_MOVE:
                    play(child, rules, move)
                    trails[count, step.moves] = move
                    step.moves += 1
                    move = safe_move(child, rules)
                step.length = steps[beam[parent]].length + turns + step.moves
                step.left = cards_left(child, rules)
                if rules.collects or rules.pairs:
                    at_least = step.length
                else:
                    at_least = step.length + step.left
                if at_least <= limit and _is_new(child, rules, step.length, seen):
                    step.score = (
                        w[0] * at_least + _disorder(child, rules, w)
                        if step.left
                        else step.length - (1 << 30)
                    )
                    count += 1
            if talon == 0 or not can_turn(board, rules):
                break
            play(board, rules, TURN + 0 * turns)
    return count


@helper
def _needs_turn(board: Board, rules: Rules, move: int) -> bool:
    source, target = board[move >> SPOT_BITS].pile, board[move & SPOT_MASK].pile
    return bool(rules.stock <= source <= rules.waste or target == rules.waste)


@helper
def _is_new(board: Board, rules: Rules, length: int, seen: Line) -> bool:
    """Whether no line as short has led here. The order of cells and columns makes no difference."""
    key = 0
    for card in range(rules.first_card, len(board)):
        below = link(board, card)
        if board[card].pile >= rules.home or (
            rules.clearing and not rules.pairs and board[card].pile == rules.waste
        ):
            below = rules.home
        elif below < rules.stock:
            below = 0 if below < rules.columns else rules.columns
        mixed = (card << SPOT_BITS | below) * _MIX
        key += (mixed ^ mixed >> 29) * _MIX
    key += (board[link(board, rules.waste)].rank + 2) * _MIX
    slot = key >> 32 & _SEEN_SLOTS - 1
    key &= ~SPOT_MASK
    if key <= seen[slot] <= key + length:
        return False
    seen[slot] = key + length
    return True


@helper
def _disorder(board: Board, rules: Rules, w: Line) -> int:
    """A guess at the work that is left, beyond one move for each card."""
    if rules.clearing:
        return 30 * cards_left(board, rules)
    work = (
        w[1] * size(board, rules.stock)
        + w[10] * size(board, rules.waste)
        + w[11] * cards_left(board, rules)
    )
    for cell in range(rules.columns, rules.stock):
        work += w[2] * size(board, cell)
    for column in range(rules.columns):
        card = link(board, column)
        if card != column:
            work += w[3]
        while card != column:
            below = link(board, card)
            work += w[4] * board[card].hidden
            is_placed = follows(board, rules, card, below) and not board[below].hidden
            if rules.collects:
                if not is_placed:
                    work += w[7] + w[5] + w[6]
                elif board[card].suit != board[below].suit:
                    work += w[7] + w[5]
            else:
                blocks = blocks_suit = False
                node = below
                while node != column:
                    if board[node].rank < board[card].rank:
                        blocks = True
                        blocks_suit |= board[node].suit == board[card].suit
                    node = link(board, node)
                work += w[8] * blocks
                if not is_placed:
                    work += (
                        w[6] * blocks
                        + w[7] * blocks_suit
                        + w[5] * (below != column or board[card].rank != KING - 1)
                    )
                else:
                    work += w[9] * blocks_suit
            card = below
    return work

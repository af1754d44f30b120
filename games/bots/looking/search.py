"""Searches for a win, or for a way to turn up a card that the bot has not seen.

It is a beam search: it keeps only the best few boards after each move. When they stop improving, it
turns the stock on the best boards that it has met since the last turn, and goes on from those.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.looking.judgement import Weights, board_cost, shows_new_card
from games.bots.looking.offers import (
    COST_SHIFT,
    Mind,
    fill_gaps,
    gap_filler,
    is_endless,
    list_offers,
    send_safe_cards_home,
    toll,
    turn_offer,
    unpack,
)
from games.solver.board.encoding import TURN, Board, Line, Rules
from games.solver.board.moves import NO_MOVE, list_moves, safe_move
from games.solver.board.playing import cards_left, copy_board, link, play, size, turn
from games.solver.jit import entry, helper
from games.solver.kernels.hash_table import mix

Nodes = NDArray[Any]

NODE = np.dtype([(name, np.int64) for name in ("offer", "tolls", "cost")])
_NEVER = 1 << 40


@entry
def search(
    rules: Rules,
    weights: Weights,
    mind: Mind,
    boards: Board,
    spares: Board,
    nodes: Nodes,
    moves: Line,
    offers: Line,
    turn_offers: Line,
    seen: Line,
) -> tuple[int, bool, int]:
    """Searches from `boards[0]`. Returns a node, whether it is a dead end, and the nodes made.

    A node's board is in `boards` at its number modulo their count, until a later one replaces it.
    """
    send_safe_cards_home(boards[0], rules)
    if cards_left(boards[0], rules) == 0 or shows_new_card(boards[0], rules):
        return 0, False, 1
    _is_new(boards[0], rules, mind, seen)
    nodes[0].tolls, nodes[0].cost = 0, board_cost(boards[0], rules, weights)
    first, count, turns_listed, idle = 0, 1, 0, 0
    goal, goal_cost, best, least_since_turn = -1, _NEVER, 0, nodes[0].cost
    while count + mind.width < len(nodes):
        listed = 0
        for node in range(first, count):
            board, tolls = boards[node % len(boards)], nodes[node].tolls
            if nodes[node].cost == _NEVER:
                continue
            if idle <= mind.patience:
                cost = nodes[node].cost + tolls
                listed += list_offers(
                    board, rules, weights, mind, node, cost, moves, spares, offers[listed:]
                )
            if goal < 0:
                offer = turn_offer(board, rules, weights, mind, node, tolls, moves, spares)
                turn_offers[turns_listed] = offer
                turns_listed += offer != 0
        heap = offers
        if listed == 0:
            if goal >= 0 or turns_listed == 0:
                break
            heap, listed, turns_listed, least_since_turn = turn_offers, turns_listed, 0, _NEVER
        first, idle = count, idle + 1
        for at in range(listed // 2 - 1, -1, -1):
            _sift(heap, at, listed)
        while listed and count - first < mind.width:
            offer, listed = _pop(heap, listed), listed - 1
            parent, _, _ = unpack(offer)
            if count - parent >= len(boards):
                continue
            board, child = boards[count % len(boards)], nodes[count]
            copy_board(boards[parent % len(boards)], board)
            child.offer = offer
            child.tolls = nodes[parent].tolls + _take(
                board, rules, weights, mind, offer, moves, spares[0]
            )
            if not _is_new(board, rules, mind, seen):
                continue
            if cards_left(board, rules) == 0:
                return count, False, count
            child.cost = board_cost(board, rules, weights)
            if shows_new_card(board, rules):
                if offer >> COST_SHIFT < goal_cost:
                    goal, goal_cost, idle = count, offer >> COST_SHIFT, mind.patience - 1
                child.cost = _NEVER
            elif goal < 0 and child.cost < least_since_turn:
                least_since_turn, idle = child.cost, 0
            if child.cost < nodes[best].cost:
                best = count
            count += 1
    return (goal, False, count) if goal >= 0 else (best, True, count)


@entry
def trace(
    board: Board,
    rules: Rules,
    weights: Weights,
    nodes: Nodes,
    last: int,
    spare: Board,
    moves: Line,
    path: Line,
    found: Line,
) -> int:
    """Writes each move on the way to a node, and its count of choices. Returns how many."""
    left = length = 0
    while last:
        last, turns, move = unpack(nodes[last].offer)
        path[left] = move
        left += move != NO_MOVE
        for _ in range(turns):
            path[left] = TURN
            left += 1
    while length < found.shape[1]:
        move, choices = safe_move(board, rules), 1
        if move == NO_MOVE:
            if left == 0:
                break
            choices = list_moves(board, rules, moves)
            if path[left - 1] == TURN:
                move = gap_filler(board, rules, weights, moves, spare)
            if move == NO_MOVE:
                move, left = path[left - 1], left - 1
        found[0, length], found[1, length] = move, choices
        length += 1
        play(board, rules, move)
    return length


@entry
def replay(opening: Board, rules: Rules, line: Line, board: Board, moves: Line) -> int:
    """Plays a line on `board`, then lists the next moves and counts them."""
    copy_board(opening, board)
    for move in line:
        play(board, rules, move)
    return list_moves(board, rules, moves)


@helper
def _take(
    board: Board, rules: Rules, weights: Weights, mind: Mind, offer: int, moves: Line, spare: Board
) -> int:
    """Plays an offer, and returns its toll. `trace` must make the same moves."""
    _, turns, move = unpack(offer)
    filled = fill_gaps(board, rules, weights, moves, spare) if turns else 0
    for _ in range(turns):
        turn(board, rules)
    cost: int = weights.move * filled + toll(board, rules, weights, mind, turns, move)
    if move != NO_MOVE:
        play(board, rules, move)
    send_safe_cards_home(board, rules)
    return cost


@helper
def _is_new(board: Board, rules: Rules, mind: Mind, seen: Line) -> bool:
    """Records a board, whatever the order of its columns and cells."""
    key = mind.seed  # so that no search finds the boards of the last
    # Where every card of the stock can be reached, it does not matter which is on top.
    is_open = is_endless(rules) and rules.draw == 1 and not shows_new_card(board, rules)
    for pile in range(rules.stock if is_open else rules.home):
        card = link(board, pile)
        word = pile if rules.clearing or pile >= rules.stock else int(pile < rules.columns)
        is_spent = pile == rules.waste and rules.clearing and not rules.pairs
        while card != pile:
            node = board[card]
            word = word * 1021 + 4 * node.rank + node.suit + 64 * node.hidden + 9
            card = pile if is_spent else link(board, card)
        key += mix(word)
    for pile in range(rules.home, rules.first_card if is_open else rules.home):
        key += mix(pile << 8 | size(board, pile))
    slot = key & len(seen) - 1
    is_new: bool = seen[slot] != key
    seen[slot] = key
    return is_new


@helper
def _pop(heap: Line, length: int) -> int:
    """Takes the least entry of a binary heap. Numba's own sort is slow to compile."""
    least: int = heap[0]
    heap[0] = heap[length - 1]
    _sift(heap, np.int64(0), length - 1)  # type: ignore[arg-type]
    return least


@helper
def _sift(heap: Line, at: int, length: int) -> None:
    offer = heap[at]
    while 2 * at + 1 < length:
        child = 2 * at + 1
        child += child + 1 < length and heap[child + 1] < heap[child]
        if offer <= heap[child]:
            break
        heap[at], at = heap[child], child
    heap[at] = offer

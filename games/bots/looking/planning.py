"""Looks ahead for a win, or for a way to turn up a card that the bot has not seen.

It is a beam search: it keeps only the best few boards after each move. When they stop improving, it
turns the stock on the best boards that it has met since the last turn, and goes on from those.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.looking.judgement import Weights, board_cost, pile_cost, shows_new_card
from games.solver.board.encoding import SPOT_BITS, SPOT_MASK, TURN, Board, Line, Rules
from games.solver.board.moves import NO_MOVE, first_gaps, list_moves, most_moves, safe_move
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

_MOST_NODES = 1 << 16
_MOST_MOVES = 1 << 11
_BOARDS_KEPT = 24  # times the beam's width
_OFFERS_EACH = 48
_NEVER = 1 << 40
# An offer is cost << 40 | node << 20 | the move's card << 10 | its spot, so they sort by cost.
_FIELD = (1 << 20) - 1
_HALF_FIELD = (1 << 10) - 1

_NODE = np.dtype([(name, np.int64) for name in ("parent", "move", "length", "cost")])


class Effort(NamedTuple):
    width: int  # how many boards the bot keeps in mind
    patience: int  # how many moves it tries that improve nothing
    noise: int  # the most that it misjudges a board by


class Plan(NamedTuple):
    moves: list[int]
    choices: list[int]  # how many moves there are to choose from, before each of `moves`
    is_dead_end: bool
    boards: int  # how many the search looked at


class Planner:
    """Holds the arrays of one game's searches."""

    def __init__(self, board: Board, rules: Rules, widest: int) -> None:
        self._rules = rules
        self._boards = np.empty((_BOARDS_KEPT * widest + 2, len(board)), board.dtype)
        self._nodes = np.empty(_MOST_NODES, _NODE)
        self._moves = np.empty(most_moves(board, rules), np.int64)
        self._offers = np.empty(_OFFERS_EACH * widest + len(self._moves), np.int64)
        self._turns = np.empty(_MOST_NODES, np.int64)
        self._seen = np.zeros(1 << (widest.bit_length() + 9), np.int64)
        self._found = np.empty((2, _MOST_MOVES), np.int64)

    def plan(
        self, opening: Board, line: list[int], effort: Effort, weights: Weights, seed: int
    ) -> Plan:
        """How to go on after `line`. From a dead end, the moves to the best board found."""
        boards = self._boards[: _BOARDS_KEPT * effort.width + 2]
        played = np.array(line, np.int64)
        _replay(opening, self._rules, played, boards[0], self._moves)
        last, is_dead_end, count = _search(
            self._rules, weights, *effort, seed, boards[:-2], boards[-2:],
            self._nodes, self._moves, self._offers, self._turns, self._seen,
        )  # fmt: skip
        _replay(opening, self._rules, played, boards[0], self._moves)
        length = _trace(
            self._rules, weights, boards[0], boards[1], self._nodes, last, self._moves,
            self._turns, self._found,
        )  # fmt: skip
        moves, choices = self._found[:, :length].tolist()
        return Plan(moves, choices, is_dead_end, count)

    def options(self, opening: Board, line: list[int]) -> list[int]:
        """The moves of cards that can follow `line`."""
        played = np.array(line, np.int64)
        count = _replay(opening, self._rules, played, self._boards[0], self._moves)
        return [int(code) for code in self._moves[:count]]


@entry
def _replay(opening: Board, rules: Rules, line: Line, board: Board, moves: Line) -> int:
    """Plays a line on `board`, then lists the next moves and counts them."""
    copy_board(opening, board)
    for move in line:
        play(board, rules, move)
    return list_moves(board, rules, moves)


@entry
def _search(
    rules: Rules,
    weights: Weights,
    width: int,
    patience: int,
    noise: int,
    seed: int,
    boards: Board,
    spares: Board,
    nodes: NDArray[Any],
    moves: Line,
    offers: Line,
    turns: Line,
    seen: Line,
) -> tuple[int, bool, int]:
    """Searches from `boards[0]`. Returns a node, whether it is a dead end, and the nodes made.

    A node's board is in `boards` at its number modulo their count, until a later one replaces it.
    """
    _send_safe_cards_home(boards[0], rules)
    root, spare = nodes[0], spares[0]
    root.length, root.cost = 0, board_cost(boards[0], rules, weights)
    if cards_left(boards[0], rules) == 0 or shows_new_card(boards[0], rules):
        return 0, False, 1
    _is_new(boards[0], rules, seen, seed)
    first, count, turn_offers = 0, 1, 0
    goal, goal_cost, best, least_since_turn = -1, _NEVER, 0, root.cost
    idle = idle_turns = 0
    while count + width < len(nodes):
        listed = 0
        for node in range(first, count):
            board = boards[node % len(boards)]
            if nodes[node].cost == _NEVER:
                continue
            cost = nodes[node].cost + weights.move * nodes[node].length
            if idle <= patience and listed + len(moves) <= len(offers):
                for index in range(list_moves(board, rules, moves)):
                    move = moves[index]
                    after = cost + _cost_of_move(board, rules, weights, move, spare)
                    after += (mix(seed + node * len(moves) + index) & _FIELD) * noise >> 20
                    code = move >> SPOT_BITS << 10 | move & SPOT_MASK
                    offers[listed] = after << 40 | node << 20 | code
                    listed += 1
            if goal < 0 and size(board, rules.stock) + size(board, rules.waste) > 0:
                copy_board(board, spare)
                made = _turn(spare, rules, weights, moves, spares[1])
                if made:
                    after = board_cost(spare, rules, weights)
                    after += weights.move * (nodes[node].length + made)
                    after += (mix(seed - node) & _FIELD) * noise >> 21
                    turns[turn_offers] = after << 40 | node << 20
                    turn_offers += 1
        if listed == 0:
            cycle = size(spare, rules.stock) + size(spare, rules.waste) + 2
            if goal >= 0 or turn_offers == 0 or (rules.passes == 0 and idle_turns > 2 * cycle):
                break
            listed, turn_offers, least_since_turn = -turn_offers, 0, _NEVER
            idle_turns += 1
        is_turn, listed = listed < 0, abs(listed)
        heap = turns if is_turn else offers
        first = count
        idle += 1
        for parent in range(listed // 2 - 1, -1, -1):
            _sift(heap, parent, listed)
        while listed and count - first < width:
            offer, listed = heap[0], listed - 1
            heap[0] = heap[listed]
            _sift(heap, listed - listed, listed)
            parent = offer >> 20 & _FIELD
            if count - parent >= len(boards):
                continue
            board, child = boards[count % len(boards)], nodes[count]
            copy_board(boards[parent % len(boards)], board)
            child.parent, child.length = parent, nodes[parent].length
            if is_turn:
                child.move = TURN
                child.length += _turn(board, rules, weights, moves, spare)
            else:
                child.move = (offer >> 10 & _HALF_FIELD) << SPOT_BITS | offer & _HALF_FIELD
                child.length += 1
                play(board, rules, child.move)
            _send_safe_cards_home(board, rules)
            if not _is_new(board, rules, seen, seed):
                continue
            if cards_left(board, rules) == 0:
                return count, False, count
            child.cost = board_cost(board, rules, weights)
            if shows_new_card(board, rules):
                if offer >> 40 < goal_cost:
                    goal, goal_cost, idle = count, offer >> 40, max(0, patience - 1)
                child.cost = _NEVER
            elif goal < 0 and child.cost < least_since_turn:
                least_since_turn, idle = child.cost, 0
            if child.cost < nodes[best].cost:
                best, idle_turns = count, 0
            count += 1
    return (goal, False, count) if goal >= 0 else (best, True, count)


@entry
def _trace(
    rules: Rules,
    weights: Weights,
    board: Board,
    spare: Board,
    nodes: NDArray[Any],
    last: int,
    moves: Line,
    path: Line,
    found: Line,
) -> int:
    """Writes each move on the way to a node, and its count of choices. Returns how many."""
    left = length = 0
    while last:
        path[left], last = nodes[last].move, nodes[last].parent
        left += 1
    while length < found.shape[1]:
        move, choices = safe_move(board, rules), 1
        if move == NO_MOVE:
            if left == 0:
                break
            move, choices = path[left - 1], list_moves(board, rules, moves)
            if move == TURN and not can_turn(board, rules):
                move = _gap_filler(board, rules, weights, moves, spare)
            else:
                left -= 1
        found[0, length], found[1, length] = move, choices
        length += 1
        play(board, rules, move)
    return length


@helper
def _cost_of_move(board: Board, rules: Rules, weights: Weights, move: int, spare: Board) -> int:
    copy_board(board, spare)
    play(spare, rules, move)
    cost = 0
    for node in (move >> SPOT_BITS, move & SPOT_MASK):
        pile = pile_of(board, node)
        cost += pile_cost(spare, rules, weights, pile) - pile_cost(board, rules, weights, pile)
    return cost


@helper
def _send_safe_cards_home(board: Board, rules: Rules) -> None:
    move = safe_move(board, rules)
    while move != NO_MOVE:
        play(board, rules, move)
        move = safe_move(board, rules)


@helper
def _turn(board: Board, rules: Rules, weights: Weights, moves: Line, spare: Board) -> int:
    """Turns the stock, after filling Spider's gaps. Returns the moves made, or 0 if it cannot."""
    made = 1
    while not can_turn(board, rules):
        move = _gap_filler(board, rules, weights, moves, spare) if rules.deals_rows else NO_MOVE
        if move == NO_MOVE:
            return 0
        play(board, rules, move)
        made += 1
    turn(board, rules)
    return made


@helper
def _gap_filler(board: Board, rules: Rules, weights: Weights, moves: Line, spare: Board) -> int:
    gap, _ = first_gaps(board, rules)
    best, least = NO_MOVE, _NEVER
    for index in range(list_moves(board, rules, moves)):
        if moves[index] & SPOT_MASK == gap:
            cost = _cost_of_move(board, rules, weights, moves[index], spare)
            if cost < least:
                best, least = moves[index], cost
    return best


@helper
def _is_new(board: Board, rules: Rules, seen: Line, seed: int) -> bool:
    """Records a board, whatever the order of its columns and cells. `seed` parts the searches."""
    key = seed
    for pile in range(rules.home):
        card = link(board, pile)
        word = pile if rules.clearing or pile >= rules.stock else int(pile < rules.columns)
        while card != pile:
            word = word * 1021 + 4 * board[card].rank + board[card].suit + 64 * board[card].hidden
            word += 9
            is_spent = pile == rules.waste and rules.clearing and not rules.pairs
            card = pile if is_spent else link(board, card)
        key += mix(word)
    slot = key & len(seen) - 1
    is_new: bool = seen[slot] != key
    seen[slot] = key
    return is_new


@helper
def _sift(heap: Line, at: int, length: int) -> None:
    """Sinks an entry of a binary heap to its place. Numba's own sort is slow to compile."""
    offer = heap[at]
    while 2 * at + 1 < length:
        child = 2 * at + 1
        child += child + 1 < length and heap[child + 1] < heap[child]
        if offer <= heap[child]:
            break
        heap[at], at = heap[child], child
    heap[at] = offer

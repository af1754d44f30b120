"""Estimates how much work a position still needs, in tenths of a move. It only orders a search.

The numbers are weights, tuned on random deals.
"""

from games.engine.cards import KING
from games.solver.board.encoding import Board, Rules
from games.solver.board.moves import follows
from games.solver.board.playing import cards_left, link, size
from games.solver.jit import helper

MOVE = 10


@helper
def work_left(board: Board, rules: Rules) -> int:
    """The work beyond sending each card home."""
    if rules.clearing:
        return 3 * MOVE * cards_left(board, rules)
    work = 15 * size(board, rules.waste)
    work += (44 if rules.collects else 15) * size(board, rules.stock)
    for cell in range(rules.columns, rules.stock):
        work += 6 * size(board, cell)
    for column in range(rules.columns):
        if rules.collects:
            work += _breaks(board, rules, column)
        else:
            work += _blockers(board, rules, column)
    return work


@helper
def _blockers(board: Board, rules: Rules, column: int) -> int:
    """The cost of cards that lie on lower ones, which is highest within a suit."""
    card = link(board, column)
    work = 0 if card == column else 4
    while card != column:
        blocks = blocks_suit = False
        node = below = link(board, card)
        while node != column:
            is_lower = board[node].rank < board[card].rank
            blocks |= is_lower
            blocks_suit |= is_lower & (board[node].suit == board[card].suit)
            node = link(board, node)
        work += 8 * board[card].hidden + 3 * blocks + 5 * blocks_suit
        if board[below].hidden or not follows(board, rules, card, below):
            is_settled = below == column and board[card].rank == KING - 1
            work += 6 * blocks + 5 * blocks_suit + 4 * (not is_settled)
        card = below
    return work


@helper
def _breaks(board: Board, rules: Rules, column: int) -> int:
    """The cost of a Spider column, where each card that is not on its parent needs a move."""
    card = link(board, column)
    work = 0 if card == column else 14
    breaks_above = 0
    while card != column:
        below = link(board, card)
        work += 6 * board[card].hidden
        if below == column:
            work += 6 * (board[card].rank != KING - 1)
        elif not follows(board, rules, card, below):
            work += 35 + 15 * (board[card].rank >= board[below].rank) + 2 * breaks_above
            breaks_above += 1
        elif board[card].suit != board[below].suit:
            work += 21
        card = below
    return work

"""Plays legal moves on the compiled board."""

import numpy as np
from numba import types

from games.engine.cards import KING
from games.solver.board.encoding import SPOT_BITS, SPOT_MASK, TURN, Board, Rules
from games.solver.jit import helper

_copy_bytes = types.ExternalFunction("memmove", types.uintp(types.uintp, types.uintp, types.intp))


@helper
def wide(number: int) -> int:
    """A field as 64 bits, since Numba compiles a function again for each width of argument."""
    return np.int64(number)  # type: ignore[return-value]


@helper
def link(board: Board, node: int) -> int:
    """A pile's top card, or what a card lies on."""
    return wide(board[node].link)


@helper
def pile_of(board: Board, node: int) -> int:
    return wide(board[node].pile)


@helper
def size(board: Board, pile: int) -> int:
    return wide(board[board[pile].link].height)


@helper
def copy_board(source: Board, target: Board) -> None:
    _copy_bytes(target.ctypes.data, source.ctypes.data, source.size * source.itemsize)


@helper
def cards_left(board: Board, rules: Rules) -> int:
    """How many cards are still to be removed or sent home. 0 means that the game is won."""
    left = 0
    for pile in range(rules.columns if rules.clearing else rules.home):
        left += size(board, pile)
    return left


@helper
def can_turn(board: Board, rules: Rules) -> bool:
    if rules.deals_rows:
        cards, has_gap = 0, False
        for column in range(rules.columns):
            cards += size(board, column)
            has_gap |= size(board, column) == 0
        must_fill = rules.fills_first and has_gap and cards >= rules.columns
        return size(board, rules.stock) > 0 and not must_fill
    has_pass = rules.passes == 0 or board[rules.stock].redeals + 1 < rules.passes
    return size(board, rules.stock) > 0 or (has_pass and size(board, rules.waste) > 0)


@helper
def play(board: Board, rules: Rules, move: int) -> None:
    if move == TURN:
        turn(board, rules)
        return
    card, spot = move >> SPOT_BITS, move & SPOT_MASK
    source, target = pile_of(board, card), pile_of(board, spot)
    if rules.pairs and target != rules.home:
        _transfer(board, spot, rules.home)
        target = rules.home
    elif rules.copies > 1 and target >= rules.home:
        while size(board, target) != board[card].rank:
            target += 4
    _transfer(board, card, target)
    _settle(board, rules, source)
    _settle(board, rules, target)


@helper
def turn(board: Board, rules: Rules) -> None:
    source, target, count = rules.stock, rules.waste, rules.draw
    if rules.deals_rows:
        count = rules.columns
    elif size(board, source) == 0:
        source, target, count = target, source, len(board)
        board[rules.stock].redeals += 1
    for turned in range(min(count, size(board, source))):
        if rules.deals_rows:
            target = turned
        _transfer(board, link(board, source), target)
        _settle(board, rules, target)


@helper
def _transfer(board: Board, card: int, target: int) -> None:
    """Move a card with all that lies on it."""
    source = pile_of(board, card)
    node = link(board, source)
    rise = size(board, target) + 1 - board[card].height
    board[source].link = board[card].link
    board[card].link = board[target].link
    board[target].link = node
    while node != board[card].link:
        board[node].pile = target
        board[node].height += rise
        node = link(board, node)


@helper
def _settle(board: Board, rules: Rules, pile: int) -> None:
    """Turn up a column's top card, and collect finished sequences."""
    while pile < rules.columns:
        top = card = link(board, pile)
        board[top].hidden = False
        if not rules.collects:
            return
        for rank in range(KING):
            node = board[card]
            if node.rank != rank or node.suit != board[top].suit or node.hidden:
                return
            if rank < KING - 1:
                card = link(board, card)
        _transfer(board, card, rules.home)

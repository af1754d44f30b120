"""Finds the moves that a search makes without trying any other."""

from games.solver.board.encoding import SPOT_BITS, Board, Rules
from games.solver.board.moves import NO_MOVE, follows, is_free, lifts_with, lowest_home
from games.solver.board.playing import cards_left, link, size, wide
from games.solver.general.phases import is_fluid, is_last_pass, rows_remain
from games.solver.jit import helper

_KING_RANK = 12


@helper
def forced_move(board: Board, rules: Rules, is_bold: bool) -> int:
    """A move that cannot lose the game or, if `is_bold`, one that seldom does."""
    move = stock_move(board, rules, is_bold)
    if move != NO_MOVE:
        return move
    if rules.clearing:
        return _free_king(board, rules, wide(0), rules.columns)
    if rules.collects:
        return NO_MOVE
    # A row may land on the card and move with it, or need the card to fill a column.
    if rows_remain(board, rules) and (rules.fills_first or rules.lifts_groups) and not is_bold:
        return NO_MOVE
    for pile in range(rules.stock):
        card = link(board, pile)
        if _is_safe(board, rules, card, is_bold):
            return int(card << SPOT_BITS | rules.home + board[card].suit)
    return _column_to_empty(board, rules) if rules.any_fills and is_fluid(board, rules) else NO_MOVE


@helper
def stock_move(board: Board, rules: Rules, is_bold: bool) -> int:
    """The forced move of a card that the stock has turned up."""
    # Where several cards are drawn, taking one changes which come up in the next pass.
    if rules.collects or (rules.draw > 1 and not is_last_pass(board, rules)):
        return NO_MOVE
    if rules.clearing:
        return _free_king(board, rules, rules.stock + (rules.draw > 1), rules.home)
    card = link(board, rules.waste)
    if _is_safe(board, rules, card, is_bold):
        return int(card << SPOT_BITS | rules.home + board[card].suit)
    return NO_MOVE


@helper
def _is_safe(board: Board, rules: Rules, card: int, is_bold: bool) -> bool:
    """Whether a card can go home with all its copies, and no card will need to lie on it."""
    rank, own = board[card].rank, wide(board[card].suit)
    if not 0 <= rank <= size(board, rules.home + own) or lowest_home(board, rules, own) != rank:
        return False
    # The last rank may lie on the first, and through it on any card that can come back.
    loops = rules.wrap or rules.has_beak
    if loops and (rank == 0 or rules.take_back) and not is_bold:
        return False
    if rules.in_suit:
        return True
    # A card that could go home need not lie on this one, unless it carries other cards.
    slack = 1 if is_bold or not (rules.lifts_groups or loops) else 0
    comes_back = rules.take_back and not is_bold
    for suit in range(4):
        home = lowest_home(board, rules, suit)
        if (suit ^ own) & 1 or not rules.alternate:
            if home < rank - (slack if rank == 1 or not comes_back else 0):
                return False
        elif (slack or comes_back) and home < rank - 1 - slack:
            return False
    return True


@helper
def _column_to_empty(board: Board, rules: Rules) -> int:
    """Moves a column that is one sequence onto a parent, from where it can always come back."""
    for column in range(rules.columns):
        card = link(board, column)
        while card != column and lifts_with(board, rules, card, link(board, card)):
            card = link(board, card)
        if card != column and link(board, card) == column:
            for other in range(rules.columns):
                if follows(board, rules, card, link(board, other)):
                    return card << SPOT_BITS | link(board, other)
    return NO_MOVE


@helper
def _free_king(board: Board, rules: Rules, first: int, end: int) -> int:
    for pile in range(first, end * rules.pairs):
        if board[board[pile].link].rank == _KING_RANK and is_free(board, rules, pile):
            is_over = cards_left(board, rules) == 0
            return NO_MOVE if is_over else int(link(board, pile) << SPOT_BITS | rules.home)
    return NO_MOVE

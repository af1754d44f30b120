"""Scores moves as a casual player would. Nothing here reads the face of a face-down card."""

from games.engine.cards import KING
from games.solver.board.encoding import SPOT_BITS, SPOT_MASK, Board, Rules
from games.solver.board.moves import are_neighbours, follows, is_free, steps_from_home
from games.solver.board.playing import link
from games.solver.jit import helper


@helper
def score(board: Board, rules: Rules, move: int) -> int:
    """How attractive a move is. Below zero, a player would rather turn the stock."""
    card, spot = move >> SPOT_BITS, move & SPOT_MASK
    if rules.clearing:
        return _clearing_score(board, rules, card, spot)
    if rules.home <= spot < rules.first_card:
        return 60
    below = link(board, card)
    worth = _spot_score(board, rules, card, spot) - _spot_score(board, rules, card, below) - 10
    if board[card].pile >= rules.columns:
        return worth
    if board[below].hidden:
        worth += 30 + 2 * board[below].height
    elif rules.collects:
        worth += board[card].rank // 2
    else:
        worth += _uncovering_score(board, rules, below)
    if spot >= rules.first_card and not rules.collects:
        worth -= _uncovering_score(board, rules, spot) // 2
    return worth


@helper
def _spot_score(board: Board, rules: Rules, card: int, spot: int) -> int:
    """How well a card lies on a spot."""
    if spot < rules.columns:
        return 40 if board[card].rank == KING - 1 and not rules.any_fills else -25
    if spot < rules.stock:
        return -30
    if board[spot].pile >= rules.columns or board[spot].hidden:
        return 0
    if not follows(board, rules, card, spot):
        return 0
    return 70 if rules.lifts_in_suit and board[card].suit == board[spot].suit else 40


@helper
def _uncovering_score(board: Board, rules: Rules, card: int) -> int:
    """Scores uncovering a card: high if it, or one just below it, can soon go home."""
    urge = depth = 0
    while board[card].height > 0 and not board[card].hidden:
        urge = max(urge, 45 - 7 * depth - 12 * steps_from_home(board, rules, card))
        card = link(board, card)
        depth += 1
    return urge


@helper
def _clearing_score(board: Board, rules: Rules, card: int, spot: int) -> int:
    """Prefers cards from the tableau, from tall piles, and those that continue a streak."""
    if rules.pairs:
        from_tableau = (board[card].pile < rules.columns) + (board[spot].pile < rules.columns)
        return int(30 + 20 * from_tableau)
    goes_on, uncovers = False, 0
    for pile in range(rules.columns):
        goes_on |= is_free(board, rules, pile) and are_neighbours(board, card, link(board, pile))
        uncovers += rules.covers[pile, 0] == board[card].pile != 0
        uncovers += rules.covers[pile, 1] == board[card].pile != 0
    return int(30 + 30 * goes_on + 8 * uncovers + 4 * board[card].height)

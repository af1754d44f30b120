"""Sets of card faces, with sixteen bits for each suit. Copies of a card share one bit."""

from games.engine.cards import KING
from games.solver.board.encoding import Board, Rules
from games.solver.board.playing import size
from games.solver.jit import helper

SUIT_BITS = 16
EVERY_SUIT = 0x0001_0001_0001_0001
RANKS = (1 << KING) - 1
_BLACK_SUITS = 0x0000_0001_0000_0001


@helper
def face(board: Board, card: int) -> int:
    return int(1 << SUIT_BITS * board[card].suit + board[card].rank)


@helper
def parents(board: Board, rules: Rules, card: int) -> int:
    """The faces that a card may lie on."""
    node = board[card]
    if node.parent_rank < 0:
        return 0
    suits = EVERY_SUIT
    if rules.in_suit:
        suits = 1 << SUIT_BITS * node.suit
    elif rules.alternate:
        suits = _BLACK_SUITS << SUIT_BITS * (1 - (node.suit & 1))
    return int(suits << node.parent_rank)


@helper
def faces_at_home(board: Board, rules: Rules) -> int:
    faces = 0
    for pile in range(0 if rules.collects else 4 * rules.copies):
        faces |= (1 << size(board, rules.home + pile)) - 1 << SUIT_BITS * (pile & 3)
    return faces


@helper
def faces_wanted(board: Board, rules: Rules) -> int:
    """The faces that a foundation takes now."""
    faces = 0
    for pile in range(0 if rules.collects else 4 * rules.copies):
        faces |= 1 << size(board, rules.home + pile) + SUIT_BITS * (pile & 3)
    return faces

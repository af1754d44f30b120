"""Finds the ranks of a clearing game that are short of partners or neighbours."""

from games.engine.cards import KING
from games.solver.board.encoding import NO_RANK, Board, Line, Rules
from games.solver.board.playing import link
from games.solver.jit import helper
from games.solver.kernels import bits

_MOST_OF_A_RANK = 32
_MOST_COMPARED = 4
# A rank's notes: its cards off the tableau, its cards in it, and the pile of each of those.
_OFF, _IN, _PILES = range(3)
_ROW = _PILES + _MOST_OF_A_RANK
NOTES = KING * _ROW + _MOST_COMPARED


@helper
def lacks_partners(board: Board, rules: Rules, notes: Line) -> bool:
    """Whether some cards have too few partners between them. One over or under a card is none."""
    for rank in range(KING):
        notes[rank * _ROW + _OFF] = notes[rank * _ROW + _IN] = 0
    for card in range(rules.first_card, len(board)):
        pile, row = board[card].pile, board[card].rank * _ROW
        if pile < rules.columns:
            notes[row + _PILES + notes[row + _IN]] = pile
            notes[row + _IN] += 1
        elif pile < rules.home:
            notes[row + _OFF] += 1
    partners = notes[KING * _ROW :]
    for rank in range(KING - 1):
        own, other = notes[rank * _ROW :], notes[(KING - 2 - rank) * _ROW :]
        count = min(own[_IN], _MOST_COMPARED)
        if count <= other[_OFF]:
            continue
        for index in range(count):
            partners[index], pile = 0, own[_PILES + index]
            for at in range(other[_IN]):
                place = other[_PILES + at]
                if not (rules.is_under[pile, place] or rules.is_under[place, pile]):
                    partners[index] |= 1 << at
        for some in range(1, 1 << count):
            shared = 0
            for index in range(count):
                shared |= partners[index] * (some >> index & 1)
            if bits.size(shared) + other[_OFF] < bits.size(some):
                return True
    return False


@helper
def neighbours_lacking(board: Board, rules: Rules) -> tuple[int, int]:
    """The ranks with fewer neighbours left in this pass than cards to clear, and how many cards
    it would take to give each card two. Both are 0 while a card's face is not known.
    """
    if rules.pairs or not rules.clearing:
        return 0, 0
    # Two words of counts, for the even ranks and the odd, with a byte for each rank.
    even = odd = even_hosts = odd_hosts = 0
    for pile in range(rules.home):
        card = link(board, pile)
        while card != pile:
            if board[card].rank == NO_RANK:
                return 0, 0
            one, is_odd = 1 << 8 * (board[card].rank >> 1), board[card].rank & 1
            odd_hosts, even_hosts = odd_hosts + one * is_odd, even_hosts + one * (1 - is_odd)
            card = pile if pile == rules.waste else link(board, card)
        if pile < rules.columns:
            even, odd = even_hosts, odd_hosts
    lacking = scarce = 0
    for rank in range(KING):
        hosts = 0
        for other in (rank - 1, rank + 1):
            if rules.wrap or 0 <= other < KING:
                hosts += _count(even_hosts, odd_hosts, other % KING)
        lacking += _count(even, odd, rank) > hosts
        scarce += max(0, 2 * _count(even, odd, rank) - hosts)
    return lacking, scarce


@helper
def _count(even: int, odd: int, rank: int) -> int:
    return (odd if rank & 1 else even) >> 8 * (rank >> 1) & 255

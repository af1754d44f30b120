"""Cuts down the moves of games in which sequences cross freely (see `phases.is_fluid`)."""

from games.engine.cards import KING
from games.solver.board.encoding import SPOT_BITS, SPOT_MASK, Board, Line, Rules
from games.solver.board.moves import NO_MOVE, follows, lifts_with, steps_from_home
from games.solver.board.playing import link, pile_of
from games.solver.general.faces import face, parents
from games.solver.general.phases import is_last_pass
from games.solver.jit import helper


@helper
def without_crossings(board: Board, rules: Rules, moves: Line, found: int) -> int:
    """Drops the moves from a parent to another column, and counts the rest."""
    kept = 0
    for index in range(found):
        card, spot = moves[index] >> SPOT_BITS, moves[index] & SPOT_MASK
        moves[kept] = moves[index]
        to_column = board[spot].pile < rules.columns
        kept += not (to_column and lifts_with(board, rules, card, link(board, card)))
    return kept


@helper
def list_uncovering(board: Board, rules: Rules, cell: int, moves: Line, found: int) -> int:
    """Adds the moves home and to a cell that first need a crossing, which `clearance` gives."""
    for column in range(rules.columns):
        card = link(board, column)
        while card != column and lifts_with(board, rules, card, link(board, card)):
            card = link(board, card)
            goes_home = steps_from_home(board, rules, card) == 0
            if (goes_home or cell >= 0) and clearance(board, rules, card) != NO_MOVE:
                moves[found] = card << SPOT_BITS | rules.home + board[card].suit
                found += goes_home
                moves[found] = card << SPOT_BITS | cell
                found += cell >= 0
    return found


@helper
def clearance(board: Board, rules: Rules, card: int) -> int:
    """The move that takes the sequence off a card: to another parent, or to an empty column."""
    cover = link(board, pile_of(board, card))
    while link(board, cover) != card:
        cover = link(board, cover)
    move = NO_MOVE
    for column in range(rules.columns):
        top = link(board, column)
        if follows(board, rules, cover, top):
            return cover << SPOT_BITS | top
        if top == column and rules.any_fills:
            move = cover << SPOT_BITS | column
    return move


@helper
def may_take_back(board: Board, rules: Rules) -> bool:
    """False if no card that could come back is a parent that some other card lacks.

    Taking back can always wait until just before the move that needs it.
    """
    if rules.any_fills or rules.copies > 1 or rules.stock > rules.columns:
        return True
    bare, has_gap = 0, False
    for column in range(rules.columns):
        top = link(board, column)
        has_gap |= top == column
        bare |= 0 if top == column else face(board, top)
    back, before = 0, -1
    while back != before:
        before = back
        for pile in range(rules.home, rules.first_card):
            card = link(board, pile)
            while card != pile and (
                parents(board, rules, card) & (bare | back)
                or (has_gap and board[card].rank == KING - 1)
            ):
                back |= face(board, card)
                card = link(board, card)
    for pile in range(rules.home if back else 0):
        card = link(board, pile)
        while card != pile:
            below, hosts = link(board, card), parents(board, rules, card)
            is_built = lifts_with(board, rules, card, below)
            wants_to_move = not is_built or steps_from_home(board, rules, below) == 0
            if wants_to_move and hosts & back and not hosts & bare:
                return True
            comes_up = pile == rules.stock or (
                pile == rules.waste and not is_last_pass(board, rules)
            )
            card = below if is_built or comes_up else pile
    return False

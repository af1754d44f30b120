"""Lists and plays the steps of the general search.

A *step* is some turns of the stock, a move that needs those turns, and the forced moves that
follow. Turns do not affect other moves, so they can always wait until a card is wanted.
"""

from games.engine.cards import KING
from games.solver.board.encoding import SPOT_BITS, SPOT_MASK, TURN, Board, Line, Rules
from games.solver.board.moves import (
    NO_MOVE,
    column_takes,
    lifts_with,
    list_moves,
    list_moves_from,
    open_places,
    uses_stock,
)
from games.solver.board.playing import can_turn, copy_board, link, pile_of, play, size, turn
from games.solver.general.fluid import clearance, list_uncovering, may_take_back, without_crossings
from games.solver.general.forced import forced_move, stock_move
from games.solver.general.phases import columns_to_deal_on, is_fluid, rows_remain
from games.solver.general.strategies import Strategy
from games.solver.jit import helper

TURNS_SHIFT = 32
MOVE_MASK = (1 << TURNS_SHIFT) - 1


def most_steps(board: Board, rules: Rules) -> int:
    """The size of array that `list_steps` needs: each card to each pile, in two passes."""
    return 3 * len(board) * (int(rules["columns"]) + 3)


@helper
def list_steps(board: Board, rules: Rules, strategy: Strategy, spare: Board, steps: Line) -> int:
    """Write enough steps to win whenever a win exists, fewest turns first, and count them."""
    found = list_moves(board, rules, steps)
    if not rules.clearing:
        found = _complete(board, rules, strategy.is_bold, steps, found)
    if not can_turn(board, rules):
        return found
    if rules.deals_rows or strategy.turns_singly:
        steps[found] = 1 << TURNS_SHIFT
        return found + 1

    copy_board(board, spare)
    turns = 0
    while can_turn(spare, rules):
        turn(spare, rules)
        turns += 1
        # From here on the same cards would come up again.
        redeals = spare[rules.stock].redeals - board[rules.stock].redeals
        if redeals > 1 or (redeals and size(spare, rules.waste) == size(board, rules.waste)):
            break
        first = found
        if stock_move(spare, rules, strategy.is_bold) != NO_MOVE:
            # The forced move is made on the way, and the later cards wait for the next step.
            first = 0 if rules.passes == 0 and not rules.clearing else found
            steps[first] = turns << TURNS_SHIFT
            return first + 1
        if rules.clearing:
            for index in range(first, first + list_moves(spare, rules, steps[first:])):
                steps[found] = steps[index]
                found += uses_stock(spare, rules, steps[index])
        else:
            places = open_places(spare, rules)
            found = list_moves_from(spare, rules, rules.waste, places, steps, found)
        for index in range(first, found):
            steps[index] |= turns << TURNS_SHIFT
    return found


@helper
def play_step(board: Board, rules: Rules, is_bold: bool, step: int, trail: Line) -> int:
    """Also writes the step's moves to `trail`, and counts them."""
    played, move = step >> TURNS_SHIFT, step & MOVE_MASK
    for index in range(played):
        turn(board, rules)
        trail[index] = TURN
    later = NO_MOVE
    if move != NO_MOVE and (move & SPOT_MASK) < rules.first_card:
        card = move >> SPOT_BITS
        if (move & SPOT_MASK) >= rules.columns and link(board, pile_of(board, card)) != card:
            move, later = clearance(board, rules, card), move
    while True:
        if move == NO_MOVE:
            move = forced_move(board, rules, is_bold)
            if move == NO_MOVE:
                return played
        play(board, rules, move)
        trail[played] = move
        played += 1
        move, later = later, NO_MOVE


@helper
def _complete(board: Board, rules: Rules, is_bold: bool, moves: Line, found: int) -> int:
    """Adds the moves that `list_moves` leaves out and a win may need, and drops needless ones."""
    places, fluid = open_places(board, rules), is_fluid(board, rules)
    if fluid:
        found = without_crossings(board, rules, moves, found)
        found = list_uncovering(board, rules, places[1], moves, found)
    elif is_bold and rules.collects:
        found = _without_splits(board, rules, moves, found)
    if rules.take_back and not is_bold and (not fluid or may_take_back(board, rules)):
        for pile in range(rules.home, rules.first_card):
            found = list_moves_from(board, rules, pile, places, moves, found)
    if places[0] >= 0:
        found = _with_every_gap(board, rules, places[0], moves, found)
    return found


@helper
def _without_splits(board: Board, rules: Rules, moves: Line, found: int) -> int:
    """Drops the moves that take a card off its parent in suit, unless a row needs a gap filled."""
    kept, must_fill = 0, rows_remain(board, rules) and not can_turn(board, rules)
    for index in range(found):
        card, spot = board[moves[index] >> SPOT_BITS], moves[index] & SPOT_MASK
        below = board[card.link]
        is_joined = card.parent_rank == below.rank and card.suit == below.suit and not below.hidden
        needs_splits = rules.lifts_one or rules.needs_room or rules.lifts_groups
        moves[kept] = moves[index]
        kept += needs_splits or not is_joined or (must_fill and spot < rules.columns)
    return kept


@helper
def _with_every_gap(board: Board, rules: Rules, gap: int, moves: Line, found: int) -> int:
    """Adds moves to the other empty columns, and of whole columns, where they make a difference."""
    distinct = columns_to_deal_on(board, rules)
    for column in range(rules.columns):
        # A finished sequence that was dealt as a column leaves only when it is moved.
        if size(board, column) and (distinct or (rules.collects and size(board, column) >= KING)):
            card = link(board, column)
            while lifts_with(board, rules, card, link(board, card)):
                card = link(board, card)
            if link(board, card) == column and column_takes(board, rules, card, gap):
                moves[found] = card << SPOT_BITS | gap
                found += 1
    listed, last = found, gap
    for column in range(gap + 1, rules.columns):
        if last < distinct and link(board, column) == column:
            last = column
            for index in range(listed):
                moves[found] = moves[index] - gap + column
                found += moves[index] & SPOT_MASK == gap
    return found

"""Finds legal moves on the compiled board."""

from games.engine.cards import KING
from games.solver.board.encoding import NO_RANK, SPOT_BITS, SPOT_MASK, Board, Line, Rules
from games.solver.board.playing import link, pile_of, size, wide
from games.solver.jit import helper

Places = tuple[int, int, int]

NO_MOVE = 0


def most_moves(board: Board, rules: Rules) -> int:
    """The size of array that `list_moves` needs."""
    return len(board) * (int(rules["columns"]) + 2)


@helper
def follows(board: Board, rules: Rules, card: int, parent: int) -> bool:
    """Whether `card` may lie on `parent`. False if `parent` is a pile's node."""
    if board[card].parent_rank != board[parent].rank:
        return False
    suits_differ: int = board[card].suit ^ board[parent].suit
    return suits_differ == 0 if rules.in_suit else suits_differ & 1 == 1 or not rules.alternate


@helper
def lifts_with(board: Board, rules: Rules, card: int, below: int) -> bool:
    """Whether the node below `card` can be lifted together with it."""
    if rules.lifts_one or board[card].pile >= rules.columns:
        return False
    if board[below].hidden or board[below].height == 0:
        return False
    if rules.lifts_in_suit:
        in_rank: bool = board[card].parent_rank == board[below].rank
        return in_rank and board[card].suit == board[below].suit
    return rules.lifts_groups or follows(board, rules, card, below)


@helper
def first_gaps(board: Board, rules: Rules) -> tuple[int, int]:
    """The first empty column and the first empty cell, or -1."""
    column = cell = -1
    for pile in range(rules.stock - 1, -1, -1):
        if board[pile].link == pile:
            column, cell = (pile, cell) if pile < rules.columns else (column, pile)
    return column, cell


@helper
def column_takes(board: Board, rules: Rules, card: int, column: int) -> bool:
    """Whether a column takes a card that can be lifted, with all that lies on it."""
    top, source = link(board, column), pile_of(board, card)
    if top == column:
        if not rules.any_fills and board[card].rank != KING - 1:
            return False
    elif column == source or not follows(board, rules, card, top):
        return False
    count = size(board, source) - board[card].height + 1
    if not rules.needs_room or source >= rules.columns or count == 1:
        return True
    room = 1
    for cell in range(rules.columns, rules.stock):
        room += board[cell].link == cell
    for other in range(rules.columns * rules.gaps_add_room):
        if other != column and board[other].link == other and room < count:
            room *= 2
    return bool(count <= room)


@helper
def steps_from_home(board: Board, rules: Rules, card: int) -> int:
    """How many cards must reach the card's nearest foundation before it."""
    home = rules.home + board[card].suit
    steps: int = board[card].rank - size(board, home)
    for copy in range(1, rules.copies):
        other = board[card].rank - size(board, home + 4 * copy)
        if steps < 0 or 0 <= other < steps:
            steps = other
    return steps


@helper
def lowest_home(board: Board, rules: Rules, suit: int) -> int:
    """The size of the suit's lowest foundation. A suit that the pack lacks counts as all home."""
    lowest = KING
    for copy in range(rules.copies * (rules.suits >> suit & 1)):
        lowest = min(lowest, size(board, rules.home + suit + 4 * copy))
    return lowest


@helper
def safe_move(board: Board, rules: Rules) -> int:
    """A move home, from a column or a cell, of a card that no other card needs to lie on."""
    if rules.clearing or rules.collects:
        return NO_MOVE
    for pile in range(rules.stock):
        card = link(board, pile)
        if lowest_home(board, rules, wide(board[card].suit)) != board[card].rank:
            continue
        is_needed = False
        for suit in range(4):
            if (suit ^ board[card].suit) & 1 or not rules.alternate:
                is_needed |= lowest_home(board, rules, suit) < board[card].rank
        if rules.in_suit or board[card].rank < 2 or not is_needed:
            move: int = card << SPOT_BITS | rules.home + board[card].suit
            return move
    return NO_MOVE


@helper
def list_moves(board: Board, rules: Rules, moves: Line) -> int:
    """Write the legal moves of cards to `moves`, and count them.

    Left out: pointless moves, moves back from a foundation, and every empty cell and column
    but the first.
    """
    if rules.clearing:
        return _list_clearing_moves(board, rules, moves)
    places, found = open_places(board, rules), 0
    for pile in range(rules.home):
        if pile != rules.stock:
            found = list_moves_from(board, rules, pile, places, moves, found)
    return found


@helper
def open_places(board: Board, rules: Rules) -> Places:
    """The first empty column and cell, and a bit for the rank of each column's top card."""
    gap, cell = first_gaps(board, rules)
    ranks = 0
    for column in range(rules.columns):
        ranks |= 1 << board[board[column].link].rank - NO_RANK
    return gap, cell, ranks


@helper
def list_moves_from(
    board: Board, rules: Rules, pile: int, places: Places, moves: Line, found: int
) -> int:
    """Add one pile's moves in a building game to the `found` ones, and count them all."""
    gap, cell, ranks = places
    card = link(board, pile)
    if card == pile:
        return found
    if pile < rules.home and not rules.collects and steps_from_home(board, rules, card) == 0:
        moves[found] = card << SPOT_BITS | rules.home + board[card].suit
        found += 1
    if cell >= 0 and not rules.columns <= pile < rules.stock:
        moves[found] = card << SPOT_BITS | cell
        found += 1
    while True:
        below = link(board, card)
        if gap >= 0 or ranks >> board[card].parent_rank - NO_RANK & 1:
            for column in range(rules.columns):
                spot = link(board, column)
                fills_gap = column == gap and below >= rules.columns
                is_candidate = fills_gap or board[spot].rank == board[card].parent_rank
                if is_candidate and column_takes(board, rules, card, column):
                    moves[found] = card << SPOT_BITS | spot
                    found += 1
        if not lifts_with(board, rules, card, below):
            return found
        card = below


@helper
def uses_stock(board: Board, rules: Rules, move: int) -> bool:
    source, target = pile_of(board, move >> SPOT_BITS), pile_of(board, move & SPOT_MASK)
    return bool(rules.stock <= source <= rules.waste or rules.stock <= target <= rules.waste)


@helper
def is_free(board: Board, rules: Rules, pile: int) -> bool:
    """Whether the top card of a pile in a clearing game may be taken."""
    if board[pile].link == pile:
        return False
    if pile >= rules.columns:
        return bool(rules.pairs and (pile == rules.waste or rules.stock_shows))
    for cover in rules.covers[pile]:
        if cover == 0:
            break
        if board[cover].link != cover:
            return False
    return True


@helper
def are_neighbours(board: Board, card: int, other: int) -> bool:
    rank, other_rank = board[card].rank, board[other].rank
    return bool(board[card].parent_rank == other_rank or board[other].parent_rank == rank)


@helper
def _list_clearing_moves(board: Board, rules: Rules, moves: Line) -> int:
    found, waste_top = 0, link(board, rules.waste)
    for pile in range(rules.home):
        if not is_free(board, rules, pile):
            continue
        card = link(board, pile)
        if not rules.pairs:
            if are_neighbours(board, card, waste_top):
                moves[found] = card << SPOT_BITS | waste_top
                found += 1
        elif board[card].rank == KING - 1:
            moves[found] = card << SPOT_BITS | rules.home
            found += 1
        else:
            for other in range(pile):
                partner = link(board, other)
                # Ranks count from 0 here, so each card of a pair is one short.
                adds_up = board[card].rank + board[partner].rank == KING - 2
                if adds_up and is_free(board, rules, other):
                    moves[found] = card << SPOT_BITS | partner
                    found += 1
    return found

"""Estimates how far a position is from a win. It only orders the search."""

from games.engine.cards import KING
from games.solver.board.encoding import Board, Rules
from games.solver.board.moves import follows
from games.solver.board.playing import link, size
from games.solver.general.dead_ends import neighbours_lacking
from games.solver.general.faces import EVERY_SUIT, RANKS, SUIT_BITS, face, faces_at_home, parents
from games.solver.general.phases import is_last_pass
from games.solver.general.strategies import Strategy
from games.solver.jit import helper
from games.solver.kernels import bits


@helper
def cost(board: Board, rules: Rules, weights: Strategy) -> int:
    stock, waste = size(board, rules.stock), size(board, rules.waste)
    if rules.clearing:
        talon = weights.to_pair * rules.pairs * (stock + waste)
        return int(_clearing_cost(board, rules, weights) + talon)
    total = weights.in_stock * stock
    total += (weights.in_last_waste if is_last_pass(board, rules) else weights.in_stock) * waste
    for cell in range(rules.columns, rules.stock):
        total += weights.in_cell * size(board, cell)
    if rules.collects:
        for column in range(rules.columns):
            total += _breaks(board, rules, weights, column)
        return int(total + weights.in_stock * (stock + waste))
    home = faces_at_home(board, rules)
    wanted = (home << 1 | EVERY_SUIT) & ~home
    for column in range(rules.columns):
        total += _blocks(board, rules, weights, column, wanted)
        total += weights.card * size(board, column)
    if waste and is_last_pass(board, rules):
        total += _blocks(board, rules, weights, rules.waste, wanted) * weights.waste_order >> 3
    return int(total)


@helper
def _blocks(board: Board, rules: Rules, weights: Strategy, pile: int, wanted: int) -> int:
    """The cost of cards that lie above those that they wait for. A *head* is not on a parent."""
    card = link(board, pile)
    if card == pile:
        return 0
    total = weights.column if rules.any_fills else weights.kings_column
    above = heads = on_lower = on_suit = head_parents = breaks = 0
    while card != pile:
        node, below, own = board[card], link(board, card), face(board, card)
        higher = RANKS & RANKS << node.rank + 1
        on_lower |= above & higher * EVERY_SUIT
        on_suit |= above & higher << SUIT_BITS * node.suit
        total += weights.face_down * node.hidden + weights.on_parent * (own & head_parents != 0)
        if own & wanted:
            total += weights.on_wanted * breaks
        above |= own
        is_built = pile < rules.columns and not board[below].hidden
        if not (is_built and follows(board, rules, card, below)):
            heads |= own
            head_parents |= parents(board, rules, card)
            breaks += 1
            total += weights.head * (below != pile or node.rank != KING - 1)
        elif rules.lifts_in_suit and node.suit != board[below].suit:
            total += weights.head >> 1
        card = below
    total += weights.on_lower * bits.size(on_lower) + weights.on_suit * bits.size(on_suit)
    total += weights.head_on_lower * bits.size(heads & on_lower)
    return int(total + weights.head_on_suit * bits.size(heads & on_suit))


@helper
def _breaks(board: Board, rules: Rules, weights: Strategy, column: int) -> int:
    """The cost of a column where sequences are collected, and each break in one needs a move."""
    card = link(board, column)
    total = 0 if card == column else weights.filled_column
    breaks = 0
    while card != column:
        node, below = board[card], link(board, card)
        total += weights.unturned * node.hidden
        if below == column:
            total += weights.on_floor * (node.rank != KING - 1)
        elif not follows(board, rules, card, below):
            total += weights.other_rank + weights.under_break * breaks
            total += weights.rising * (node.rank >= board[below].rank)
            breaks += 1
        elif node.suit != board[below].suit:
            total += weights.other_suit
        card = below
    return int(total)


@helper
def _clearing_cost(board: Board, rules: Rules, weights: Strategy) -> int:
    total = weights.scarce * neighbours_lacking(board, rules)[1]
    for pile in range(rules.columns):
        cards = size(board, pile)
        total += cards * (weights.to_clear + weights.height * cards // 2)
    return int(total)

"""Estimates how far a position is from a win. It only orders the search."""

from games.engine.cards import KING
from games.solver.board.encoding import Board, Line, Rules
from games.solver.board.moves import follows
from games.solver.board.playing import link, size
from games.solver.board.shortages import neighbours_lacking
from games.solver.general.faces import EVERY_SUIT, RANKS, SUIT_BITS, face, faces_wanted, parents
from games.solver.general.phases import columns_to_deal_on, is_last_pass
from games.solver.general.strategies import Strategy
from games.solver.jit import helper
from games.solver.kernels import bits


@helper
def cost(board: Board, rules: Rules, weights: Strategy, notes: Line, is_parent: bool) -> int:
    """`notes` keeps the cost of each of a parent's piles, as its children change only a few."""
    stock, waste = size(board, rules.stock), size(board, rules.waste)
    if rules.clearing:
        talon = weights.to_pair * rules.pairs * (stock + waste)
        return int(_clearing_cost(board, rules, weights) + talon)
    is_last = is_last_pass(board, rules)
    total = (weights.in_last_waste if is_last else weights.in_stock) * waste
    if rules.collects:
        total += weights.to_deal * stock + _fit_of_row(board, rules, weights)
    else:
        total += (weights.in_row if rules.deals_rows else weights.in_stock) * stock
    for cell in range(rules.columns, rules.stock):
        total += weights.in_cell * size(board, cell)

    wanted = faces_wanted(board, rules)
    for index in range(rules.columns + (is_last and not rules.collects)):
        pile = index if index < rules.columns else rules.waste
        sign = wanted * 1021 + (link(board, pile) << 8) + size(board, pile)
        if not is_parent and notes[2 * pile] == sign:
            part = notes[2 * pile + 1]
        elif rules.collects:
            part = _breaks(board, rules, weights, pile)
        else:
            part = _blocks(board, rules, weights, pile, wanted)
        if is_parent:
            notes[2 * pile], notes[2 * pile + 1] = sign, part
        total += part if index < rules.columns else part * weights.waste_order >> 3
    return int(total)


@helper
def _fit_of_row(board: Board, rules: Rules, weights: Strategy) -> int:
    """The cost of the columns as places for the next row to land on."""
    total, card = 0, link(board, rules.stock)
    for column in range(columns_to_deal_on(board, rules)):
        top = link(board, column)
        if top == column:
            total += weights.column_to_deal_on * rules.fills_first
        elif not follows(board, rules, card, top):
            total += weights.dealt_off_suit + weights.dealt_off_rank
        elif board[card].suit != board[top].suit:
            total += weights.dealt_off_suit
        card = link(board, card)
    return int(total)


@helper
def _blocks(board: Board, rules: Rules, weights: Strategy, pile: int, wanted: int) -> int:
    """The cost of cards that lie above those that they wait for. A *head* is not on a parent."""
    card = link(board, pile)
    if card == pile:
        return 0
    total = weights.column if rules.any_fills else weights.kings_column
    total += weights.card * size(board, pile) * (pile < rules.columns)
    above = heads = on_lower = on_suit = head_parents = breaks = low_ranks = 0
    while card != pile:
        node, below, own = board[card], link(board, card), face(board, card)
        higher = RANKS & RANKS << node.rank + 1
        on_lower |= above & higher * EVERY_SUIT
        on_suit |= above & higher << SUIT_BITS * node.suit
        total += weights.face_down * node.hidden + weights.on_parent * (own & head_parents != 0)
        if own & wanted:
            total += weights.on_wanted * breaks
        low_ranks += breaks * (KING - 1 - node.rank)
        above |= own
        is_built = pile < rules.columns and not board[below].hidden
        if not (is_built and follows(board, rules, card, below)):
            heads |= own
            head_parents |= parents(board, rules, card)
            breaks += 1
            total += weights.head * (below != pile or node.rank != KING - 1)
        elif rules.lifts_in_suit and node.suit != board[below].suit:
            total += weights.in_two_suits
        card = below
    total += weights.on_lower * bits.size(on_lower) + weights.on_suit * bits.size(on_suit)
    total += weights.on_low_rank * low_ranks >> (6 if pile < rules.columns else 8)
    total += weights.head_on_lower * bits.size(heads & on_lower)
    return int(total + weights.head_on_suit * bits.size(heads & on_suit))


@helper
def _breaks(board: Board, rules: Rules, weights: Strategy, column: int) -> int:
    """The cost of a column where sequences are collected, and each break in one needs a move."""
    card = link(board, column)
    total = 0 if card == column else weights.filled_column
    while card != column:
        node, below = board[card], link(board, card)
        total += weights.unturned * node.hidden
        if below == column:
            total += weights.on_floor * (node.rank != KING - 1)
        elif not follows(board, rules, card, below):
            total += weights.other_rank
            total += weights.rising * (node.rank >= board[below].rank)
            total += weights.king_on_card * (node.rank == KING - 1)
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

"""Says how bad a board looks to a bot. A card that the bot has not seen has no rank here."""

from random import Random
from typing import Any

import numpy as np

from games.engine.cards import KING
from games.solver.board.encoding import NO_RANK, Board, Rules
from games.solver.board.moves import follows, is_free
from games.solver.board.playing import link, size
from games.solver.board.shortages import neighbours_lacking
from games.solver.jit import helper
from games.solver.kernels import bits

Weights = Any

# What a bot dislikes, and how much. The figures were tuned on random deals.
_DISLIKES = {
    "move": 6,
    "turn": 5,  # four turns of the stock
    # Games with a foundation for each suit.
    "card": 8,
    "in_cell": 6,
    "in_stock": 15,
    "column": 4,
    "face_down": 35,
    "out_of_sequence": 4,
    "on_lower": 3,
    "on_lower_of_suit": 5,
    "sequence_on_lower": 6,
    "sequence_on_lower_of_suit": 5,
    # Spider.
    "spider_column": 48,
    "spider_face_down": 24,
    "spider_stock": 40,
    "other_suit": 36,
    "other_rank": 30,
    "other_rank_on_lower": 6,
    "king_on_card": 8,
    # Golf, TriPeaks and Pyramid.
    "to_clear": 20,
    "height": 2,
    "few_neighbours": 22,
}
_WEIGHTS = np.dtype([(name, np.int64) for name in _DISLIKES])
_EVERY_SUIT = 1 | 1 << KING | 1 << 2 * KING | 1 << 3 * KING
_RANKS = (1 << KING) - 1


def varied_weights(chance: Random, spread: float) -> Weights:
    """Each weight is a little off the usual, so that no two bots have the same taste."""
    weights = [round(usual * chance.lognormvariate(0, spread)) for usual in _DISLIKES.values()]
    return np.array(weights, np.int64).view(_WEIGHTS)[0]


@helper
def board_cost(board: Board, rules: Rules, weights: Weights) -> int:
    stranded, scarce = neighbours_lacking(board, rules)
    cost = (8 * stranded + scarce) * weights.few_neighbours
    for pile in range(rules.home):
        cost += pile_cost(board, rules, weights, pile)
    return int(cost)


@helper
def pile_cost(board: Board, rules: Rules, weights: Weights, pile: int) -> int:
    cards = size(board, pile)
    if cards == 0 or pile >= rules.home:
        return 0
    if rules.clearing:
        each = weights.to_clear + weights.height * cards // 2
        return int(cards * each) if pile < rules.columns else 0
    if rules.collects:
        if pile < rules.columns:
            return _spider_column_cost(board, weights, pile)
        return int(cards * weights.spider_stock)
    if pile < rules.stock and pile >= rules.columns:
        return int(weights.card + weights.in_cell)
    cost = cards * (weights.card + weights.in_stock * (pile >= rules.stock))
    if pile < rules.columns or (pile == rules.waste and rules.passes == 1):
        cost += _column_cost(board, rules, weights, pile)
    return int(cost)


@helper
def _column_cost(board: Board, rules: Rules, weights: Weights, column: int) -> int:
    """Counts the cards that lie above lower ones. Each set of cards has 13 bits for a suit."""
    cost, card = weights.column, link(board, column)
    above = heads = on_lower = on_lower_of_suit = 0
    while card != column:
        node, below = board[card], link(board, card)
        is_head = board[below].hidden or not follows(board, rules, card, below)
        is_settled = below == column and node.rank == KING - 1
        cost += weights.face_down * node.hidden
        cost += weights.out_of_sequence * (is_head and not is_settled)
        if node.rank == NO_RANK:
            on_lower |= above
        else:
            higher = _RANKS & _RANKS << node.rank + 1
            on_lower |= above & higher * _EVERY_SUIT
            on_lower_of_suit |= above & higher << KING * node.suit
            above |= 1 << KING * node.suit + node.rank
            heads |= is_head << KING * node.suit + node.rank
        card = below
    cost += weights.on_lower * bits.size(on_lower)
    cost += weights.on_lower_of_suit * bits.size(on_lower_of_suit)
    cost += weights.sequence_on_lower * bits.size(heads & on_lower)
    return int(cost + weights.sequence_on_lower_of_suit * bits.size(heads & on_lower_of_suit))


@helper
def _spider_column_cost(board: Board, weights: Weights, column: int) -> int:
    cost, card = 0, link(board, column)
    while card != column:
        cost += spider_cost(board, weights, card, link(board, card))
        card = link(board, card)
    return cost


@helper
def spider_cost(board: Board, weights: Weights, card: int, spot: int) -> int:
    """The cost of a card lying on another, or in an empty column."""
    node, below = board[card], board[spot]
    if below.height == 0:
        return int(weights.spider_column)
    cost: int = weights.spider_face_down * below.hidden
    if node.parent_rank == below.rank:
        return int(cost + weights.other_suit * (node.suit != below.suit))
    cost += weights.other_rank + weights.king_on_card * (node.rank == KING - 1)
    return int(cost + weights.other_rank_on_lower * (node.rank >= below.rank))


@helper
def shows_new_card(board: Board, rules: Rules) -> bool:
    """Whether a card has turned up that the bot has not seen."""
    for pile in range(rules.home):
        if board[pile].link != pile and board[board[pile].link].rank == NO_RANK:
            if pile == rules.stock:
                if rules.stock_shows:
                    return True
            elif pile == rules.waste or not rules.clearing or is_free(board, rules, pile):
                return True
    return False

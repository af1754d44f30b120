"""Lists what a bot could do on a board. Each *offer* is one number, so that offers sort by cost.

From the highest bits down, it holds the cost, the search's node, the turns of the stock that come
first, and the move's card and spot. An offer with no card only turns the stock.
"""

from typing import Any

import numpy as np

from games.bots.looking.judgement import Weights, board_cost, pile_cost, shows_new_card, spider_cost
from games.solver.board.encoding import NO_RANK, SPOT_BITS, SPOT_MASK, Board, Line, Rules
from games.solver.board.moves import (
    NO_MOVE,
    first_gaps,
    follows,
    list_moves,
    list_moves_from,
    open_places,
    safe_move,
)
from games.solver.board.playing import can_turn, copy_board, link, pile_of, play, size, turn, wide
from games.solver.jit import helper
from games.solver.kernels.hash_table import mix

Mind = Any

# How a bot thinks during one search.
MIND = np.dtype(
    [
        ("width", np.int64),  # how many boards it keeps after each move
        ("patience", np.int64),  # how many moves it tries that improve nothing
        ("noise", np.int64),  # the most that it misjudges a board by
        ("whim", np.int64),  # the most that it likes or dislikes moving a card, for no reason
        ("seed", np.int64),
    ]
)
MOST_NODES = 1 << 16
COST_SHIFT = 44
_NODE_SHIFT, _TURNS_SHIFT, _CARD_SHIFT = 28, 20, 10
_MOST_TURNS = 255
_TEN_BITS = 1023


@helper
def unpack(offer: int) -> tuple[int, int, int]:
    """The node, the turns and the move."""
    move = (offer >> _CARD_SHIFT & _TEN_BITS) << SPOT_BITS | offer & _TEN_BITS
    return offer >> _NODE_SHIFT & MOST_NODES - 1, offer >> _TURNS_SHIFT & _MOST_TURNS, move


@helper
def _pack(mind: Mind, cost: int, node: int, turns: int, move: int) -> int:
    offer = node << _NODE_SHIFT | turns << _TURNS_SHIFT
    offer |= move >> SPOT_BITS << _CARD_SHIFT | move & SPOT_MASK
    noise = (mix(mind.seed + offer) & _TEN_BITS) * mind.noise >> 10
    return int(cost + noise << COST_SHIFT | offer)


@helper
def is_endless(rules: Rules) -> bool:
    """Whether the stock can be gone through at will, so that no turn of it is a loss."""
    return bool(rules.passes == 0 and not rules.clearing and not rules.deals_rows)


@helper
def list_offers(
    board: Board,
    rules: Rules,
    weights: Weights,
    mind: Mind,
    node: int,
    cost: int,
    moves: Line,
    spares: Board,
    offers: Line,
) -> int:
    """Writes an offer for each move, and for each card of an endless stock. Returns how many."""
    listed, turns, count = 0, 0, list_moves(board, rules, moves)
    talon = size(board, rules.stock) + size(board, rules.waste) if is_endless(rules) else 0
    # Drawn in threes, the cards that come up in the next pass are others than in this one.
    to_pass = talon + size(board, rules.stock) * (rules.draw > 1)
    most_turns = min(to_pass // max(rules.draw, 1) + 2, _MOST_TURNS)
    turned = spares[1]
    copy_board(board, turned)
    while True:
        for index in range(min(count, len(offers) - listed)):
            move = moves[index]
            after = cost + toll(turned, rules, weights, mind, turns, move)
            after += _change(turned, rules, weights, move, spares[0])
            offers[listed] = _pack(mind, after, node, turns, move)
            listed += 1
        if talon == 0 or turns == most_turns or listed == len(offers):
            return listed
        turn(turned, rules)
        turns += 1
        if shows_new_card(turned, rules):
            offers[listed] = _pack(mind, cost + weights.move, node, turns, NO_MOVE)
            return listed + 1
        count = list_moves_from(
            turned, rules, rules.waste, open_places(turned, rules), moves, wide(0)
        )


@helper
def turn_offer(
    board: Board,
    rules: Rules,
    weights: Weights,
    mind: Mind,
    node: int,
    tolls: int,
    moves: Line,
    spares: Board,
) -> int:
    """The offer to turn a stock that is not endless, or 0 if it cannot be turned."""
    if is_endless(rules) or size(board, rules.stock) + size(board, rules.waste) == 0:
        return 0
    turned = spares[1]
    copy_board(board, turned)
    filled = fill_gaps(turned, rules, weights, moves, spares[0])
    if not can_turn(turned, rules):
        return 0
    turn(turned, rules)
    cost = board_cost(turned, rules, weights) + tolls + weights.move * filled
    return _pack(mind, cost, node, 1, NO_MOVE)


@helper
def toll(board: Board, rules: Rules, weights: Weights, mind: Mind, turns: int, move: int) -> int:
    """What making a move costs. Whims keep a search off the path that the last one took."""
    cost: int = weights.move + turns * weights.turn // 4
    if move == NO_MOVE:
        return cost
    card = move >> SPOT_BITS
    pile, below = board[card].pile, link(board, card)
    is_built = not board[below].hidden and follows(board, rules, card, below)
    if not rules.clearing and pile < rules.stock and (is_built or pile >= rules.columns):
        # A liking for a move that can be reversed would have the search go round in circles.
        return int(cost + (mind.whim >> 2) * (mix(mind.seed ^ move) & 3 == 0))
    liking = (mix(mind.seed ^ (move if rules.pairs else card)) & _TEN_BITS) - 512
    return int(cost + (liking * mind.whim >> 9))


@helper
def send_safe_cards_home(board: Board, rules: Rules) -> None:
    move = safe_move(board, rules)
    while move != NO_MOVE:
        play(board, rules, move)
        move = safe_move(board, rules)


@helper
def fill_gaps(board: Board, rules: Rules, weights: Weights, moves: Line, spare: Board) -> int:
    """Fills the empty columns that keep Spider from dealing a row. Returns the moves made."""
    made = 0
    while True:
        move = gap_filler(board, rules, weights, moves, spare)
        if move == NO_MOVE:
            return made
        play(board, rules, move)
        send_safe_cards_home(board, rules)
        made += 1


@helper
def gap_filler(board: Board, rules: Rules, weights: Weights, moves: Line, spare: Board) -> int:
    if not rules.deals_rows or can_turn(board, rules):
        return NO_MOVE
    gap, _ = first_gaps(board, rules)
    best, least = NO_MOVE, 1 << 30
    for index in range(list_moves(board, rules, moves)):
        below = board[link(board, moves[index] >> SPOT_BITS)]
        # The row would cover a new card before the search had stopped for it.
        if moves[index] & SPOT_MASK == gap and below.rank != NO_RANK:
            cost = _change(board, rules, weights, moves[index], spare)
            if cost < least:
                best, least = moves[index], cost
    return best


@helper
def _change(board: Board, rules: Rules, weights: Weights, move: int, spare: Board) -> int:
    """How much a move adds to the cost of its two piles."""
    if rules.collects:
        card = move >> SPOT_BITS
        before = spider_cost(board, weights, card, link(board, card))
        return spider_cost(board, weights, card, move & SPOT_MASK) - before
    copy_board(board, spare)
    play(spare, rules, move)
    cost = 0
    for node in (move >> SPOT_BITS, move & SPOT_MASK):
        pile = pile_of(board, node)
        cost += pile_cost(spare, rules, weights, pile) - pile_cost(board, rules, weights, pile)
    return cost

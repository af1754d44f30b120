"""Lists a board's moves, each with the cost that the board would have after it."""

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import KING
from games.solver.jit import helper
from games.solver.kernels.running import Record
from games.solver.kernels.spider.board import (
    DEAL,
    FACE_DOWN_COST,
    MOST_COLUMNS,
    RANK,
    column_to_fill,
    next_dealt,
    pack_move,
)

# An offer is cost << 40 | the board's index << 12 | move.
Offers = NDArray[np.int64]

MOST_OFFERS = KING * MOST_COLUMNS**2 // 4 + MOST_COLUMNS**2


@helper
def _cost_after(game: Record, board: Record, source: int, target: int, count: int) -> int:
    """The cost after a move. It is exact, unless a finished sequence is then collected."""
    top_face = game.face[board.top[source]]
    head_face, uncovered = top_face + count - 1, board.top[source]
    for _ in range(count):
        uncovered = board.below[uncovered]
    uncovered_face, target_face = game.face[uncovered], game.face[board.top[target]]
    on_source, on_target = next_dealt(game, board, source), next_dealt(game, board, target)
    cost = board.cost + game.link_cost[target_face, head_face]
    cost -= game.link_cost[uncovered_face, head_face]
    cost += game.deal_cost[uncovered_face, on_source] - game.deal_cost[top_face, on_source]
    cost += game.deal_cost[top_face, on_target] - game.deal_cost[target_face, on_target]
    if board.size[source] - count == board.face_down[source] > 0:
        cost -= FACE_DOWN_COST
    return int(cost)


@helper
def list_offers(
    game: Record, board: Record, index: int, every_move: bool, offers: Offers, listed: int
) -> int:
    """Append the board's moves to the `listed` offers, and return their new number.

    Without `every_move`, the deal is left out, only one empty column is used, and a sequence is
    split only to make a longer one.
    """
    top_ranks = empty_columns = 0
    for column in range(game.columns):
        if board.size[column]:
            top_ranks |= 1 << (game.face[board.top[column]] & RANK)
        elif every_move or not empty_columns:
            empty_columns |= 1 << column
    for source in range(game.columns):
        top_face, length = int(game.face[board.top[source]]), int(board.sequence[source])
        parent_ranks = ((1 << length) - 1) << ((top_face & RANK) + 1)
        if not (empty_columns or top_ranks & parent_ranks):
            continue
        for target in range(game.columns):
            target_face = int(game.face[board.top[target]])
            if empty_columns >> target & 1:
                if not every_move and length == board.size[source]:
                    continue
                fewest, most = 1 if every_move else length, length
            else:
                fewest = most = (target_face & RANK) - (top_face & RANK)
                if not 0 < most <= length or not board.size[target]:
                    continue
                lengthens = (
                    target_face == top_face + most and board.sequence[target] + most > length
                )
                if not (every_move or most == length or lengthens):
                    continue
            for count in range(fewest, most + 1):
                cost = _cost_after(game, board, source, target, count)
                offers[listed] = cost << 40 | index << 12 | pack_move(source, target, count)
                listed += 1
    if every_move and board.in_stock and column_to_fill(game, board) < 0:
        offers[listed] = int(board.cost) << 40 | index << 12 | DEAL
        listed += 1
    return listed


@helper
def cheapest_filling(game: Record, board: Record, target: int) -> int:
    """The best move into an empty column that does not empty another."""
    best_move, best_cost = DEAL, 1 << 30
    for source in range(game.columns):
        for count in range(1, min(board.sequence[source] + 1, board.size[source])):
            cost = _cost_after(game, board, source, target, count)
            if cost < best_cost:
                best_move, best_cost = pack_move(source, target, count), cost
    return best_move

"""Reads an engine position into the kernel's records."""

import numpy as np

from games.engine import Position
from games.engine.cards import SUITS, rank, suit
from games.solver.jit import entry
from games.solver.kernels.running import Record, Records
from games.solver.kernels.spider.board import (
    BOARD,
    FACE_DOWN_COST,
    FLOOR,
    GAME,
    NO_FACE,
    put,
    settle_all,
)
from games.solver.kernels.spider.costs import cost_tables


def read_position(position: Position, seed: int) -> tuple[Record, Records]:
    """What stays the same throughout a search, and an array of the one first board.

    The seed varies the costs.
    """
    game, boards = np.zeros(1, GAME)[0], np.zeros(1, BOARD)
    board, stock = boards[0], position.piles.get("s", ())
    game["link_cost"], game["deal_cost"] = cost_tables(seed)
    game["columns"] = len(position.variant.tableau)
    game["face"][FLOOR] = NO_FACE
    game["stock"][: len(stock)], board["in_stock"] = stock, len(stock)
    columns = [position.piles[name] for name in position.variant.tableau]
    for pile in (stock, *columns):
        for at in pile:
            game["face"][at] = 16 * SUITS.index(suit(position.deck[at])) + rank(position.deck[at])
    board["face_down"][: len(columns)] = [len(position.face_down & set(pile)) for pile in columns]
    cards = [(column, at) for column, pile in enumerate(columns) for at in pile]
    _lay_out(game, board, np.array(cards, np.int64).reshape(-1, 2))
    return game, boards


@entry
def _lay_out(game: Record, board: Record, cards: Records) -> None:
    for column in range(game.columns):
        board.top[column] = FLOOR
        board.cost += board.face_down[column] * FACE_DOWN_COST
    for index in range(len(cards)):
        put(game, board, cards[index, 0], cards[index, 1])
    settle_all(game, board)

"""The compiled steps of a beam search, each over a whole generation of boards.

A trail holds, for every board kept, the entry of the board before it << 12 | the move. Its first
word counts the entries.
"""

from typing import Any

import numpy as np

from games.solver.jit import entry, helper
from games.solver.kernels.hash_table import Table, add, contains, mix
from games.solver.kernels.running import Numbers, Record, Records
from games.solver.kernels.spider.board import DEAL, column_to_fill, play
from games.solver.kernels.spider.dead_ends import Trials, is_dead_end
from games.solver.kernels.spider.moves import MOST_OFFERS, Offers, cheapest_filling, list_offers

VACANT = 1 << 30
NO_ROOM = -1
WON = -2


@helper
def _record(trail: Numbers, board: Record, move: int) -> None:
    trail[0] += 1
    trail[trail[0]] = int(board.step) << 12 | move
    board.step = trail[0]


@entry
def gather(game: Record, boards: Records, every_move: bool, offers: Offers) -> int:
    """List the moves of all boards, and return their number, or `NO_ROOM`."""
    listed: Any = np.int64(0)  # a plain 0 would have `list_offers` compiled twice
    for index in range(len(boards)):
        if listed + MOST_OFFERS > len(offers):
            return NO_ROOM if every_move else listed
        listed = list_offers(game, boards[index], index, every_move, offers, listed)
    return int(listed)


@entry
def advance(
    game: Record,
    boards: Records,
    offers: Offers,
    children: Records,
    seen: Table,
    trail: Numbers,
    trials: Trials,
) -> tuple[int, int]:
    """Take offers in order until `children` is full of new boards that are not dead ends.

    Returns their number and their least cost, which is `WON` if the last of them has won.
    """
    kept, least = 0, VACANT
    for offer in offers:
        children[kept] = boards[offer >> 12 & 0xFFF_FFFF]
        child, move = children[kept], offer & 0xFFF
        play(game, child, move)
        if not (contains(seen, child.key) or is_dead_end(game, child, trials)):
            add(seen, child.key)
            _record(trail, child, move)
            kept += 1
            least = min(least, child.cost)
            if child.on_table + child.in_stock == 0:
                return kept, WON
            if kept == len(children):
                break
    return kept, least


@entry
def shortlist(
    game: Record, boards: Records, handicap: int, finalists: Records, costs: Numbers
) -> None:
    """Keep the cheapest boards to deal to, but only one of those with the same top cards."""
    for board in boards:
        likeness = 0
        for column in range(game.columns):
            likeness = likeness * 67 + game.face[board.top[column]]
        place = (mix(likeness) & 0xFFFF_FFFF) * len(finalists) >> 32
        if board.cost + handicap < costs[place]:
            finalists[place], costs[place] = board, board.cost + handicap


@entry
def deal_to(
    game: Record, finalists: Records, costs: Offers, boards: Records, trail: Numbers
) -> int:
    """Fill each finalist's empty columns and deal. Returns the number of boards, or `WON`."""
    dealt = 0
    for place in range(len(finalists)):
        if costs[place] == VACANT:
            continue
        boards[dealt] = finalists[place]
        board, move = boards[dealt], -1
        while move != DEAL:
            empty = column_to_fill(game, board)
            move = DEAL if empty < 0 else cheapest_filling(game, board, empty)
            play(game, board, move)
            _record(trail, board, move)
        dealt += 1
        if board.on_table + board.in_stock == 0:
            return WON
    return dealt

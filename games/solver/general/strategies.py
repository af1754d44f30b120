"""The ways in which the general search can go about a position.

The weights of `costs` were tuned together on random deals of some twenty rule files.
"""

from random import Random
from typing import Any

import numpy as np

from games.engine import Position

Strategy = Any

_WEIGHTS = {
    "in_stock": 38,
    "in_last_waste": 46,
    "in_cell": 17,
    # Games with a foundation for each suit.
    "card": 7,
    "in_row": 45,
    "column": 19,
    "kings_column": 5,
    "face_down": 30,
    "head": 26,
    "in_two_suits": 5,
    "on_lower": 5,
    "on_suit": 6,
    "head_on_lower": 9,
    "head_on_suit": 9,
    "on_parent": 5,
    "on_wanted": 3,
    "on_low_rank": 8,
    "waste_order": 7,  # in eighths of what the same order costs in a column
    # Games in which sequences are collected.
    "to_deal": 65,
    "filled_column": 26,
    "column_to_deal_on": 26,
    "unturned": 10,
    "on_floor": 11,
    "other_rank": 62,
    "other_suit": 54,
    "rising": 14,
    "king_on_card": 8,
    "dealt_off_suit": 20,
    "dealt_off_rank": 4,
    # Clearing games.
    "to_clear": 40,
    "to_pair": 4,
    "height": 4,
    "scarce": 20,
}
_STRATEGY = np.dtype(
    [(name, np.int64) for name in _WEIGHTS]
    + [
        ("stages_a_row", np.int64),
        ("is_bold", np.bool_),  # skips moves on a guess, and so cannot prove a loss
        ("turns_singly", np.bool_),  # makes each turn of the stock a step of its own
    ],
    align=True,
)
_VARIATION = 0.45
_MOST_STAGES_A_ROW, _MOST_STAGES_FOR_ROWS = 16, 512


def strategy(position: Position, number: int, *, is_bold: bool) -> Strategy:
    """Numbers 0 and 1 have the tuned weights, and each later one its own variation on them."""
    chance, stock = Random(number), position.variant.stock
    spread = _VARIATION if number > 1 else 0
    weights = [round(usual * chance.lognormvariate(0, spread)) for usual in _WEIGHTS.values()]
    rows = 1 + len(position.piles.get("s", ())) // len(position.variant.tableau)
    stages_a_row = min(_MOST_STAGES_A_ROW, _MOST_STAGES_FOR_ROWS // rows)
    turns_singly = bool(stock and stock.passes and number % 3)
    return np.array([(*weights, stages_a_row, is_bold, turns_singly)], _STRATEGY)[0]

"""The ways in which the general search can go about a position."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

import numpy as np

Strategy = Any

_WEIGHTS = {
    "in_stock": 14,
    "in_last_waste": 20,
    "in_cell": 14,
    # Games with a foundation for each suit.
    "card": 6,
    "column": 10,
    "kings_column": 3,
    "face_down": 10,
    "head": 6,
    "on_lower": 2,
    "on_suit": 4,
    "head_on_lower": 5,
    "head_on_suit": 5,
    "on_parent": 2,
    "on_wanted": 2,
    "waste_order": 4,  # in eighths of what the same order costs in a column
    # Games in which sequences are collected.
    "filled_column": 14,
    "unturned": 6,
    "on_floor": 6,
    "other_rank": 24,
    "other_suit": 14,
    "rising": 8,
    "under_break": 1,
    # Clearing games.
    "to_clear": 20,
    "to_pair": 2,
    "height": 2,
    "scarce": 10,
}
_HABITS = {
    "is_bold": False,  # skips moves on a guess, and so cannot prove a loss
    "turns_singly": False,  # makes each turn of the stock a step of its own
}
# A position's stage, in quarters: for each step made, card drawn and card gone.
_STAGES = {"per_step": 0, "per_drawn": 4, "per_gone": 0}
_STRATEGY = np.dtype(
    [(name, np.int64) for name in _WEIGHTS | _STAGES] + [(name, np.bool_) for name in _HABITS],
    align=True,
)


def strategy(**changes: int) -> Strategy:
    return np.array([tuple((_WEIGHTS | _STAGES | _HABITS | changes).values())], _STRATEGY)[0]


def guesses() -> Iterator[Strategy]:
    for seed in count():
        chance = Random(seed)
        weights = {
            name: round(usual * chance.lognormvariate(0, 0.5 if seed else 0))
            for name, usual in _WEIGHTS.items()
        }
        yield strategy(**weights, is_bold=True, per_step=4 * (seed % 2))

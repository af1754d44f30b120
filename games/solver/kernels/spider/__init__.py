"""Spider: ever wider beam searches for a win, and between them exhaustive searches for a loss."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from math import ceil, inf
from time import process_time

from games.engine import Building, Position, Variant, deal, get_variant
from games.engine.cards import KING
from games.solver.accepting import ANY, ANY_WASTE, Accepted, Stocks, accepts
from games.solver.kernels.hash_table import grown, new_table
from games.solver.kernels.running import SHARE_TO_SEARCH
from games.solver.kernels.spider.beam import Beam
from games.solver.kernels.spider.board import MOST_CARDS, MOST_COLUMNS
from games.solver.kernels.spider.reading import read_position
from games.solver.outcome import Solution

_FIRST_WIDTH, _MOST_WIDTH = 64, 16_384
# An exhaustive search stops as soon as its beam is full, so it can afford a wider one.
_EXHAUSTIVE_WIDENING = 8
# States of the easier game for each board of a beam's width.
_TRIALS_FOR_A_LOSS, _TRIALS_FOR_A_WIN = 24, 200
_MOST_TRIAL_STATES = 500_000
_RULES: Accepted = {
    "family": ["building"],
    "suits": ANY,
    "copies": ANY,
    "columns": ANY,
    "face_up": ANY,
    "face_down": [None],
    "build": ["any"],
    "wrap": [False],
    "lift": ["suit_sequence"],
    "empty_column": ["any"],
    "cells": [0],
    "filled_cells": [0],
    "foundations": ["sequences"],
    "take_back": [False],
    "stock": Stocks({**ANY_WASTE, "to": ["columns"], "fill_columns_first": [True]}, optional=True),
}


def fits(variant: Variant) -> bool:
    return (
        isinstance(variant, Building)
        and accepts(variant, _RULES)
        and len(variant.pack) <= MOST_CARDS
        and len(variant.columns) <= MOST_COLUMNS
        # A finished sequence in the opening layout would stay until its column is touched.
        and (variant.face_up or max(variant.columns)) < KING
    )


def search(position: Position, seconds: float) -> Solution:
    _compile()
    started = process_time()
    deadline = started + seconds * SHARE_TO_SEARCH
    states = 0
    for width, seed, every_move in _searches():
        trial_states = _trial_states(position, width, seed, every_move)
        beam = Beam(*read_position(position, seed), width, deadline, trial_states)
        verdict = beam.run(every_move)
        states += beam.states
        if verdict != "unknown" or beam.is_late:
            break
    moves = beam.line() if verdict == "won" else ()
    return Solution(verdict, moves, states, (process_time() - started) * 1000)


def _searches() -> Iterator[tuple[int, int, bool]]:
    """The width of each search, the seed of its costs, and whether it tries every move."""
    width = _FIRST_WIDTH
    for seed in count():
        yield width, seed, False
        if width < _MOST_WIDTH and seed % 2:
            width *= 2
            yield width * _EXHAUSTIVE_WIDENING, 0, True


def _trial_states(position: Position, width: int, seed: int, every_move: bool) -> int:
    """How much a search may spend on dead ends, which can be told only after the last row.

    Further from it a wider beam is a better use of the time. So it often is for a win, and only
    every other search for one drops them.
    """
    rows = ceil(len(position.piles.get("s", ())) / len(position.variant.tableau))
    if every_move and rows <= 1:
        return min(width * _TRIALS_FOR_A_LOSS, _MOST_TRIAL_STATES)
    if rows == 0 and width > _FIRST_WIDTH and seed % 2:
        return min(width * _TRIALS_FOR_A_WIN, _MOST_TRIAL_STATES)
    return 0


@cache
def _compile() -> None:
    grown(new_table())
    variant = get_variant("spider")
    Beam(*read_position(deal(variant, variant.pack), 0), 1, inf).run(every_move=False)

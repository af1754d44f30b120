"""FreeCell, and other games with every card dealt face up and lifted in sequences."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from random import Random
from time import process_time

import numpy as np
from numpy.typing import NDArray

from games.engine import Building, Move, Position, Variant
from games.engine.cards import KING, RANKS, SUITS, is_red, rank, suit
from games.solver.accepting import ANY, Accepted, accepts
from games.solver.kernels.freecell.best_first import LOST, OUT_OF_ROOM, PILE_END, WON, attempt
from games.solver.kernels.freecell.move_scores import (
    MOVE_BITS,
    WEIGHTS,
    Weights,
)
from games.solver.kernels.freecell.state import (
    ALL_CARDS,
    CARDS,
    COLUMN_FLOOR,
    HOME,
    KINGS,
    MOST_PILES,
    PILE_BITS,
    RULES,
    Rules,
)
from games.solver.outcome import Solution, Verdict

_CODES = {
    rank + suit: 4 * row + at for row, rank in enumerate(RANKS) for at, suit in enumerate(SUITS)
}
# Tuned on random shuffles: the first on all deals, each later one on those still undecided.
_EAGER, _CAREFUL, _TIDY, _BROAD = np.array(
    [
        (4, 28, 31, 14, 0, 2, 4, 25, 18, 11, 5, 3, 15),
        (2, 33, 46, 10, 5, 2, 4, 34, 22, 18, 7, 6, 3),
        (0, 55, 58, 19, 7, 0, 5, 31, 40, 11, 8, 18, 0),
        (11, 30, 47, 11, 2, 5, 5, 22, 21, 13, 15, 20, 1),
    ],
    WEIGHTS,
)
FIRST_ATTEMPTS = ((_EAGER, 200), (_CAREFUL, 900), (_BROAD, 4000), (_TIDY, 150_000))
SMALL_ROOM, MIDDLE_ROOM, MOST_ROOM = 20_000, 150_000, 1_200_000
_PILE_END = bytes([PILE_END])
_VERDICTS: dict[int, Verdict] = {WON: "won", LOST: "lost"}
_RULES: Accepted = {
    "family": ["building"],
    "suits": ANY,
    "copies": [1],
    "columns": ANY,
    "face_up": [None],
    "face_down": [None],
    "build": ["suit", "alternate", "any"],
    "wrap": [False],
    "lift": ["sequence", "sequence_by_space"],
    "empty_column": ["last_rank", "any"],
    "cells": ANY,
    "filled_cells": ANY,
    "foundations": ["ace"],
    "take_back": [False],
    "stock": [None],
}


def fits(variant: Variant) -> bool:
    return (
        isinstance(variant, Building)
        and accepts(variant, _RULES)
        and len(variant.columns) + variant.cells <= MOST_PILES
    )


def search(position: Position, seconds: float) -> Solution:
    rules, names, notation = _prepare(position.variant)
    started = process_time()
    deck = "".join(position.deck).encode()
    piles = _PILE_END.join([bytes(position.piles[name]) for name in names]) + _PILE_END

    total = 0
    for weights, room in _attempts():
        outcome, states, line = attempt(rules, weights, piles, deck, room, started + seconds)
        total += states
        if outcome != OUT_OF_ROOM:
            break
    moves = tuple(notation[line].tolist())
    return Solution(
        _VERDICTS.get(outcome, "unknown"), moves, total, 1000 * (process_time() - started)
    )


def _attempts() -> Iterator[tuple[Weights, int]]:
    """Yields the weights of each attempt, and how many positions it may store.

    Each attempt is a complete search. A deal that is slow with one set of weights is seldom slow
    with the next, so many small attempts find a win soonest. Only proving a loss needs the largest.
    """
    yield from FIRST_ATTEMPTS
    varied = _varied_weights()
    yield from ((weights, SMALL_ROOM) for weights in islice(varied, 8))
    yield _BROAD, MOST_ROOM
    while True:
        yield from ((weights, SMALL_ROOM) for weights in islice(varied, 16))
        yield from ((weights, MIDDLE_ROOM) for weights in islice(varied, 4))


def _varied_weights() -> Iterator[Weights]:
    """Random variations of the weights. The seed is fixed, so that a verdict can be repeated."""
    random = Random(0)
    while True:
        for tuned in (_CAREFUL, _TIDY, _BROAD):
            varied = tuple(round(weight * 2 ** random.uniform(-1, 1)) for weight in tuned.item())
            yield np.array([varied], WEIGHTS)[0]


@cache
def _prepare(variant: Building) -> tuple[Rules, tuple[str, ...], NDArray[np.object_]]:
    """The variant's rules, its piles, and its moves by code. Compiles the search too."""
    names = variant.tableau + variant.cell_piles
    rules = np.zeros(1, RULES)[0]
    rules["columns"], rules["piles"] = len(variant.tableau), len(names)
    rules["needs_room"] = variant.lift == "sequence_by_space"
    rules["takes"][COLUMN_FLOOR] = ALL_CARDS if variant.empty_column == "any" else KINGS
    for parent, code in _CODES.items():
        for child in (_CODES[card] for card in _CODES if _follows(variant, card, parent)):
            rules["takes"][code] |= 1 << child
            rules["parents"][child] |= 1 << code
    for code in range(CARDS):
        for child in range(code):
            if rules["takes"][code] >> child & 1:
                rules["descendants"][code] |= 1 << child | rules["descendants"][child]
    notation = np.empty(1 << MOVE_BITS, object)
    sources, targets = enumerate(names), (*enumerate(names), (HOME, "f"))
    for (source, name), (target, to), count in product(sources, targets, range(1, KING + 1)):
        notation[(count << PILE_BITS | target) << PILE_BITS | source] = Move(name, to, count)
    attempt(rules, _EAGER, _PILE_END * len(names), b"", 1, 0.0)
    return rules, names, notation


def _follows(variant: Building, card: str, parent: str) -> bool:
    suits_fit = {"suit": suit(card) == suit(parent), "alternate": is_red(card) != is_red(parent)}
    return rank(card) + 1 == rank(parent) and suits_fit.get(variant.build, True)

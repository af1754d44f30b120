"""Tells whether only luck could have told a losing move from a better one.

The cards that the player had not seen are shuffled anew many times, and both moves are solved on
each deck. It was luck if the losing move keeps the win about as often as the better one.
"""

import random
import time
from collections.abc import Set
from dataclasses import replace
from typing import TypedDict

from games import solver
from games.engine import Position, play

_SEARCH_SECONDS = 0.02
_MOST_SECONDS, _MOST_SHUFFLES = 0.6, 400
# Numbers of shuffles in which at least one of the two moves wins.
_FEWEST_WINNABLE, _ENOUGH_WINNABLE = 12, 40
# The share of those that the better move may be ahead by.
_MARGIN = 0.05
# With the better move ahead by this many, the trial stops early.
_CLEAR_LEAD = 6


class Trial(TypedDict):
    """How many shuffles were tried, and in how many both moves won, or only one of them."""

    shuffles: int
    seconds: float
    both: int
    only_played: int
    only_better: int


def new_trial() -> Trial:
    return Trial(shuffles=0, seconds=0, both=0, only_played=0, only_better=0)


def is_over(trial: Trial) -> bool:
    is_spent = trial["seconds"] >= _MOST_SECONDS or trial["shuffles"] >= _MOST_SHUFFLES
    return is_spent or _winnable(trial) >= _ENOUGH_WINNABLE or _lead(trial) >= _CLEAR_LEAD


def was_luck(trial: Trial) -> bool:
    """False too if the trial shows too little. A move that only ever does worse is no luck."""
    allowed = _MARGIN * _winnable(trial) if trial["only_played"] else 0
    return _winnable(trial) >= _FEWEST_WINNABLE and _lead(trial) <= allowed


def try_shuffle(
    trial: Trial, position: Position, unseen: Set[int], played: str, better: str
) -> float:
    """Adds one shuffle to the trial, and returns the seconds that it took."""
    places = sorted(unseen)
    faces = sorted(position.deck[at] for at in places)
    random.Random(trial["shuffles"]).shuffle(faces)
    new = dict(zip(places, faces, strict=True))
    deck = tuple(new.get(at, card) for at, card in enumerate(position.deck))
    shuffled = replace(position, deck=deck)
    began = time.process_time()
    match [
        solver.solve(play(shuffled, move), _SEARCH_SECONDS).verdict for move in (played, better)
    ]:
        case ["won", "won"]:
            trial["both"] += 1
        case ["won", "lost"]:
            trial["only_played"] += 1
        case ["lost" | "unknown", "won"]:
            # Doubt counts against luck.
            trial["only_better"] += 1
    seconds = time.process_time() - began
    trial["shuffles"] += 1
    trial["seconds"] += seconds
    return seconds


def _lead(trial: Trial) -> int:
    return trial["only_better"] - trial["only_played"]


def _winnable(trial: Trial) -> int:
    return trial["both"] + trial["only_played"] + trial["only_better"]

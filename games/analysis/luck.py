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
# A trial ends when so many shuffles have told the moves apart, or the better is so far ahead.
_ENOUGH_TELLING, _CLEAR_LEAD = 20, 8
# For luck, the played move must be the only winner this often, and the better one at most so many
# times as often. Or else the two must both win this many shuffles, and never differ.
_FEWEST_OWN_WINS, _GREATEST_RATIO, _FEWEST_ALIKE = 2, 1.5, 100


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
    played, better = trial["only_played"], trial["only_better"]
    return is_spent or played + better >= _ENOUGH_TELLING or better - played >= _CLEAR_LEAD


def was_luck(trial: Trial) -> bool:
    """False too if the trial shows too little."""
    played, better = trial["only_played"], trial["only_better"]
    if played == better == 0:
        return trial["both"] >= _FEWEST_ALIKE
    return played >= _FEWEST_OWN_WINS and better <= _GREATEST_RATIO * played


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

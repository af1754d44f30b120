"""Grades a winnable deal from 1 to 5 within its variant."""

import json
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from math import log, log10
from pathlib import Path

from games.engine import Position, Variant
from games.solver.grading.players import CAREFUL, CASUAL, RANDOM, play_games
from games.solver.outcome import Solution

THRESHOLDS_FILE = Path(__file__).with_name("thresholds.json")
GRADES = 5

_GAMES = 200
_NEARLY_ALWAYS = 0.8
_LEAST_PROGRESS = 0.02
_EFFORT_WEIGHT = 0.3
# For a variant that was never calibrated: round figures near those of the calibrated ones.
_DEFAULT_THRESHOLDS = (1.5, 3.0, 5.0, 7.0)


@dataclass(frozen=True)
class Difficulty:
    grade: int
    too_easy: bool
    hardness: float | None = None


def grade(position: Position, solution: Solution) -> Difficulty:
    """Grade an opening position, given the search that won it."""
    if is_too_easy(position):
        return Difficulty(1, too_easy=True)
    score = hardness(position, solution)
    return Difficulty(1 + bisect_right(_thresholds(position.variant), score), False, score)


def has_thresholds(variant: Variant) -> bool:
    return _thresholds(variant) != _DEFAULT_THRESHOLDS


def is_too_easy(position: Position) -> bool:
    return play_games(position, RANDOM, _GAMES).win_rate >= _NEARLY_ALWAYS


def hardness(position: Position, solution: Solution) -> float:
    """Scores how rarely simple players win. Their progress and the search's effort break ties."""
    records = [play_games(position, player, _GAMES) for player in (CASUAL, CAREFUL)]
    win_rate = sum(record.win_rate for record in records) / len(records)
    progress = sum(record.progress for record in records) / len(records)
    rarity = -log(win_rate + 1 / (_GAMES * len(records)))
    return rarity - log(progress + _LEAST_PROGRESS) + _EFFORT_WEIGHT * log10(1 + solution.states)


@cache
def _thresholds(variant: Variant) -> tuple[float, ...]:
    calibrated = json.loads(THRESHOLDS_FILE.read_bytes())
    return tuple(calibrated.get(variant.slug, _DEFAULT_THRESHOLDS))

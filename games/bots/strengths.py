"""The bots' strengths and their fixed ratings. The web process may import this."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")

STRENGTHS = (1, 2, 3, 4, 5, 6, 7, 8)  # 1 is the weakest
ORDINARY = 4  # stands for an ordinary careful player
ORDINARY_RATING = 1500

# For a variant that was never calibrated: round figures near those of the calibrated ones.
_DEFAULT_PACES = (4.6, 3.7, 2.8, 2.1, 1.6, 1.2, 0.9, 0.65)
_DEFAULT_STEP = 175  # in rating, between neighbours


class Calibration(NamedTuple):
    rating: int
    pace: float  # the seconds that the bot takes to choose a plain move


def rating(game: str, strength: int) -> int:
    return calibration(game, strength).rating


def calibration(game: str, strength: int) -> Calibration:
    """Raises `ValueError` if there is no such strength."""
    at = STRENGTHS.index(strength)
    if fitted := _fitted().get(game):
        return Calibration(fitted["ratings"][at], fitted["paces"][at])
    return Calibration(ORDINARY_RATING + _DEFAULT_STEP * (strength - ORDINARY), _DEFAULT_PACES[at])


@cache
def _fitted() -> dict[str, dict[str, list[Any]]]:
    fitted: dict[str, dict[str, list[Any]]] = json.loads(CALIBRATION_FILE.read_bytes())
    return fitted

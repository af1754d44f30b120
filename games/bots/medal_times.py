"""Reckons a deal's medal times from the games of the ordinary bot. Only workers import it."""

from collections.abc import Sequence
from math import exp
from statistics import NormalDist, quantiles
from typing import NamedTuple

from games.bots.ordinary import games_of
from games.bots.pacing import duration_ms
from games.bots.playing import FORM_SPREAD, LONGEST_MS
from games.bots.strengths import ORDINARY, calibration
from games.engine import Move, Position

# Each game is timed in all these forms, so that the luck of a few good days sets no medal.
_FORMS = [exp(spread) for spread in NormalDist(0, FORM_SPREAD).quantiles(20)]
_PERCENTILES = (5, 35, 85)  # of those times: gold, silver and bronze
_LEAST_RATIO = 1.2  # between one medal's time and the next


class MedalTimes(NamedTuple):
    """In ms, each a whole number of seconds."""

    gold: int
    silver: int
    bronze: int


def medal_times(opening: Position, proof: Sequence[Move | str]) -> MedalTimes:
    """The same deal always gets the same times. `proof` is a line that wins it.

    A game that the bot lost counts as if it had then started again and played the proof.
    """
    pace = calibration(opening.variant.slug, ORDINARY).pace
    times = []
    for game in games_of(opening):
        moves_left = len(proof) if game.finish is None else 0
        for form in _FORMS:
            times.append(duration_ms(game.steps, pace * form) + 1000 * pace * form * moves_left)
    cuts = quantiles(times, n=100)
    gold, silver, bronze = (cuts[percentile - 1] for percentile in _PERCENTILES)
    bronze = min(max(bronze, silver * _LEAST_RATIO), LONGEST_MS)
    silver = min(silver, bronze / _LEAST_RATIO)
    gold = min(gold, silver / _LEAST_RATIO)
    return _in_whole_seconds(gold, silver, bronze)


def _in_whole_seconds(*times: float) -> MedalTimes:
    rounded = [0]
    for ms in times:
        rounded.append(max(1000 * round(ms / 1000), rounded[-1] + 1000))
    return MedalTimes(*rounded[1:])

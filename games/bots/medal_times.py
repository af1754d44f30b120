"""Reckons a deal's medal times from the games of the ordinary bot. Only workers import it."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.playing import LONGEST_MS, play
from games.bots.strengths import ORDINARY, calibration
from games.engine import Move, Position

_GAMES = 12
# Of so many games in order of time, these set the medals. The first is 0.
_GOLD, _SILVER, _BRONZE = 0, 3, 10
_LEAST_RATIO = 1.2  # between one medal's time and the next
# A game that the bot lost counts as no faster than the proof at this many times the bot's pace.
_LOST_PACES = 3


class MedalTimes(NamedTuple):
    """In ms, each a whole number of seconds."""

    gold: int
    silver: int
    bronze: int


def medal_times(opening: Position, proof: Sequence[Move | str]) -> MedalTimes:
    """The same deal always gets the same times. `proof` is a line that wins it."""
    games = [play(opening, ORDINARY, f"medals {number}") for number in range(_GAMES)]
    pace = calibration(opening.variant.slug, ORDINARY).pace
    slow = max([1000 * pace * _LOST_PACES * len(proof)] + [g.ms for g in games if g.is_won])
    times = sorted(game.ms if game.is_won else max(game.ms, slow) for game in games)
    bronze = min(max(times[_BRONZE], times[_SILVER] * _LEAST_RATIO), LONGEST_MS)
    silver = min(times[_SILVER], bronze / _LEAST_RATIO)
    gold = min(times[_GOLD], silver / _LEAST_RATIO)
    gold_seconds = max(1, round(gold / 1000))
    silver_seconds = max(gold_seconds + 1, round(silver / 1000))
    bronze_seconds = max(silver_seconds + 1, round(bronze / 1000))
    return MedalTimes(1000 * gold_seconds, 1000 * silver_seconds, 1000 * bronze_seconds)

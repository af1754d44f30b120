"""Sets each bot's pace in each variant, and then fits its rating to its duels with the others.

Run it after any change to how the bots play, and for a new variant.
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from benchmarks.bots.duels import NO_WIN, Sample, Table, duel_deals, likeliest_ratings, wins_between
from benchmarks.solvers.options import sample_parser
from games.bots.playing import FORM_SPREAD, LONGEST_MS, play_untimed
from games.bots.strengths import CALIBRATION_FILE, ORDINARY, ORDINARY_RATING, STRENGTHS, calibration
from games.engine import Variant, get_variant

# The seconds that a typical win takes an ordinary careful player, and an expert. They are
# assumptions, and were not measured on people.
ASSUMED_SECONDS = {
    "penguin": (240, 75),
    "australian": (240, 90),
    "klondike": (300, 110),
    "klondike3": (330, 110),
    "freecell": (270, 80),
    "spider": (420, 150),
    "spider2": (840, 300),
    "spider4": (1380, 600),
    "yukon": (330, 110),
    "russian": (210, 70),
    "pyramid": (180, 65),
    "tripeaks": (150, 55),
    "golf": (180, 65),
    "eightoff": (250, 75),
    "scorpion": (240, 80),
    "fortythieves": (900, 360),
}
_GAPS = range(140, 190, 5)  # the distances in rating between neighbours that are tried
_FASTEST, _SLOWEST = 0.08, 15.0  # paces
_LEAST_PACE_RATIO = 1.05  # a weaker bot is never the quicker thinker
_FEWEST_DEALS = 5
_FORMS = 20  # each game is timed in so many forms, which is cheaper than to play more
_MIDDLE = STRENGTHS.index(ORDINARY)


class Games(NamedTuple):
    """Each table has `_FORMS` rows for each deal, and a column for each strength."""

    hand_ms: Table  # `NO_WIN` for a lost game
    thought: Table

    def times(self, paces: Table | float) -> Table:
        times = self.hand_ms + 1000 * self.thought * paces
        return np.where(times < LONGEST_MS, times, NO_WIN)

    def median_seconds(self, at: int, pace: float) -> float:
        times = self.times(pace)[:, at]
        wins = times[times < NO_WIN]
        return float(np.median(wins)) / 1000 if len(wins) else NO_WIN


def main(arguments: Sequence[str] | None = None) -> None:
    parser = sample_parser("benchmarks.bots.calibrate", __doc__, "deals to play (%(default)s)")
    parser.add_argument("--file", type=Path, default=CALIBRATION_FILE, help="the file to update")
    parser.set_defaults(deals=300, seconds=1.0, seed="calibration")
    options = parser.parse_args(arguments)
    for slug in options.variants:
        games = play_all(get_variant(slug), Sample(options.deals, options.seed, options.seconds))
        if len(games.thought) < _FEWEST_DEALS * _FORMS:
            print(f"{slug}: too few deals to play; left as it was", flush=True)
            continue
        fitted = fit(slug, games)
        save(options.file, slug, fitted)
        print(slug, json.dumps(fitted), flush=True)


def play_all(variant: Variant, sample: Sample) -> Games:
    hand_ms, thought = [], []
    deals = duel_deals(variant, sample)
    for opening, _ in tqdm(deals, variant.slug, sample.deals, leave=False, disable=None):
        for strength in STRENGTHS:
            steps, finish, _ = play_untimed(opening, strength, sample.seed)
            hand_ms.append(NO_WIN if finish is None else sum(step.hand_ms for step in steps))
            thought.append(sum(step.thought for step in steps))
    hands, thoughts = (
        np.reshape(each * _FORMS, (-1, len(STRENGTHS))) for each in (hand_ms, thought)
    )
    return Games(hands, thoughts * np.random.default_rng(0).lognormal(0, FORM_SPREAD, hands.shape))


def fit(slug: str, games: Games) -> dict[str, list[float]]:
    """The ordinary bot takes its assumed time, and the strongest comes as near an expert's as even
    gaps in rating allow. A variant with no assumed times keeps its paces."""
    if slug in ASSUMED_SECONDS:
        ordinary, expert = ASSUMED_SECONDS[slug]
        middle = _bisect(lambda pace: games.median_seconds(_MIDDLE, pace) < ordinary)
        choices = [_even_paces(games, middle, gap) for gap in _GAPS]
        paces = min(choices, key=lambda each: abs(games.median_seconds(-1, each[-1]) - expert))
    else:
        paces = np.array([calibration(slug, strength).pace for strength in STRENGTHS])
    paces = paces.round(3)
    ratings = _ratings(games, paces).round().astype(int)
    return {"ratings": ratings.tolist(), "paces": paces.tolist()}


def save(file: Path, slug: str, fitted: dict[str, list[float]]) -> None:
    known = (json.loads(file.read_bytes()) if file.exists() else {}) | {slug: fitted}
    lines = (f'  "{name}": {json.dumps(each)}' for name, each in sorted(known.items()))
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def _ratings(games: Games, paces: Table) -> Table:
    ratings = likeliest_ratings(wins_between(games.times(paces)))
    shifted: Table = ratings - ratings[_MIDDLE] + ORDINARY_RATING
    return shifted


def _even_paces(games: Games, middle: float, gap: int) -> Table:
    """Slows each bot that is rated too high and hastens each that is too low, by turns."""
    places = np.arange(len(STRENGTHS)) - _MIDDLE
    paces: Table = middle * np.exp(-0.29 * places)
    for _ in range(25):
        excess = _ratings(games, paces) - ORDINARY_RATING - gap * places
        paces = np.clip(paces * np.exp(excess / 800), _FASTEST, _SLOWEST)
        for at in range(_MIDDLE + 1, len(paces)):
            paces[at] = min(paces[at], paces[at - 1] / _LEAST_PACE_RATIO)
        for at in reversed(range(_MIDDLE)):
            paces[at] = max(paces[at], paces[at + 1] * _LEAST_PACE_RATIO)
    return paces


def _bisect(is_too_fast: Callable[[float], bool]) -> float:
    fast, slow = _FASTEST, _SLOWEST
    for _ in range(30):
        pace = (fast * slow) ** 0.5
        fast, slow = (pace, slow) if is_too_fast(pace) else (fast, pace)
    return fast


if __name__ == "__main__":
    main()

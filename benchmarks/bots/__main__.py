"""Checks on fresh deals that the bots win the share of their duels that their ratings predict.

The exit status is 1 if a share is more than 5 points off, for any strength or gap in strength.
"""

import sys
from collections.abc import Sequence
from time import process_time
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from benchmarks.bots.checking import check_variants
from benchmarks.bots.duels import NO_WIN, Sample, Table, duel_deals, predicted, wins_between
from games.bots.playing import play
from games.bots.strengths import STRENGTHS, rating
from games.engine import Variant, deal

MOST_POINTS_OFF = 5


class Misses(NamedTuple):
    """The share won less the share predicted, in points."""

    by_strength: Table  # of each bot's duels with all the others
    by_gap: Table  # for the stronger bot, of the duels between bots that many strengths apart

    @property
    def worst(self) -> float:
        return float(np.abs(np.concatenate(self)).max())


def main(arguments: Sequence[str] | None = None) -> int:
    usual = Sample(deals=300, seed="check", seconds=1.0)
    return check_variants("benchmarks.bots", __doc__, usual, _check, arguments)


def misses(wins: Table, ratings: Table) -> Misses:
    duels = wins + wins.T
    excess = 100 * (wins - duels * predicted(ratings))
    by_gap = [excess.trace(-gap) / max(duels.trace(-gap), 1) for gap in range(1, len(wins))]
    return Misses(excess.sum(axis=1) / duels.sum(axis=1).clip(1), np.array(by_gap))


def _check(variant: Variant, sample: Sample) -> bool:
    times, seconds = _play_all(variant, sample)
    if not len(times):
        print(f"{variant.slug}: no deals to play", flush=True)
        return False
    ratings = np.array([rating(variant.slug, strength) for strength in STRENGTHS])
    wins = wins_between(times)
    draws = (len(times) - wins - wins.T) * (1 - np.eye(len(wins)))
    decided, halved = misses(wins, ratings), misses(wins + draws / 2, ratings)
    won = [column[column < NO_WIN] for column in times.T]
    print(
        f"{variant.slug}: {len(times)} deals, {wins.sum():.0f} duels decided and "
        f"{draws.sum() / 2:.0f} drawn, {seconds / len(times):.2f} s of CPU a deal"
    )
    _print_row("rating", ratings, ".0f")
    _print_row("deals won, %", [100 * len(each) / len(times) for each in won], ".0f")
    _print_row("median win, s", [np.median(each) / 1000 if len(each) else 0 for each in won], ".0f")
    for label, each in (("decided", decided), ("draws as halves", halved)):
        _print_row(f"{label}: off by strength", each.by_strength, "+.1f")
        _print_row(f"{label}: off by gap", each.by_gap, "+.1f")
    return decided.worst <= MOST_POINTS_OFF


def _play_all(variant: Variant, sample: Sample) -> tuple[Table, float]:
    """Each bot's time on each deal, and the CPU seconds that their games took."""
    play(deal(variant, variant.pack), STRENGTHS[0], sample.seed)  # to compile
    times, seconds = [], 0.0
    deals = duel_deals(variant, sample)
    for opening, _ in tqdm(deals, variant.slug, sample.deals, leave=False, disable=None):
        started = process_time()
        games = [play(opening, strength, sample.seed) for strength in STRENGTHS]
        seconds += process_time() - started
        times.append([game.ms if game.is_won else NO_WIN for game in games])
    return np.array(times), seconds


def _print_row(label: str, values: Table | Sequence[float], form: str) -> None:
    print(f"  {label:33}", *(format(value, form).rjust(5) for value in values), flush=True)


if __name__ == "__main__":
    sys.exit(main())

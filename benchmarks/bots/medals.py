"""Measures how often the ordinary bot earns each medal, in games that did not set the times.

The exit status is 1 unless it earns bronze on most deals, and gold on at most one in seven.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median
from time import process_time

from tqdm import tqdm

from benchmarks.bots.checking import check_variants
from benchmarks.bots.duels import Sample, duel_deals
from games.bots.medal_times import medal_times
from games.bots.playing import play
from games.bots.strengths import ORDINARY
from games.engine import Variant
from games.solver.grading import grade
from games.solver.par import shorten

_GAMES = 4  # on each deal
_MOST_GOLD, _LEAST_BRONZE = 1 / 7, 1 / 2


def main(arguments: Sequence[str] | None = None) -> int:
    usual = Sample(deals=40, seed="medal check", seconds=1.0)
    return check_variants("benchmarks.bots.medals", __doc__, usual, _check, arguments)


def _check(variant: Variant, sample: Sample) -> bool:
    all_times, seconds, earned = [], [], []
    bronze_by_grade: dict[int, list[bool]] = defaultdict(list)
    deals = duel_deals(variant, sample)
    for opening, solution in tqdm(deals, variant.slug, sample.deals, leave=False, disable=None):
        games = [play(opening, ORDINARY, f"{sample.seed} {number}") for number in range(_GAMES)]
        proof, started = shorten(opening, solution.moves), process_time()
        times = medal_times(opening, proof)
        seconds.append(process_time() - started)
        all_times.append(times)
        medals = [[game.is_won and game.ms <= ms for ms in times] for game in games]
        earned += medals
        bronze_by_grade[grade(opening, solution).grade] += [each[-1] for each in medals]
    if not earned:
        print(f"{variant.slug}: no deals to play", flush=True)
        return False
    gold, silver, bronze = map(fmean, zip(*earned, strict=True))
    usual = [round(median(each) / 1000) for each in zip(*all_times, strict=True)]
    grades = [f"{key}: {fmean(each):.0%}" for key, each in sorted(bronze_by_grade.items())]
    print(
        f"{variant.slug}: gold {gold:.0%}, silver or better {silver:.0%}, bronze or better "
        f"{bronze:.0%} (by grade {', '.join(grades)}); median times {usual} s; "
        f"CPU {fmean(seconds):.2f} s a deal, at most {max(seconds):.2f} s",
        flush=True,
    )
    return gold <= _MOST_GOLD and bronze > _LEAST_BRONZE


if __name__ == "__main__":
    sys.exit(main())

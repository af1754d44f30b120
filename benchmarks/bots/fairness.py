"""Measures how many proved deals are lotteries, and checks that in games which did not decide it.

The exit status is 1 unless the ordinary bot wins the lotteries less often than the other deals.
"""

import sys
from collections.abc import Sequence
from statistics import fmean

from tqdm import tqdm

from benchmarks.bots.checking import check_variants
from benchmarks.bots.duels import Sample, duel_deals
from games.bots.ordinary import LEAST_FAIR_PERCENT, percent_won
from games.bots.playing import play
from games.bots.strengths import ORDINARY, STRENGTHS
from games.engine import Variant, deal

_GAMES = 3  # of each strength on each deal
_CHECKERS = ORDINARY, STRENGTHS[-1]


def main(arguments: Sequence[str] | None = None) -> int:
    usual = Sample(deals=40, seed="fairness", seconds=1.0)
    return check_variants("benchmarks.bots.fairness", __doc__, usual, _check, arguments)


def _check(variant: Variant, sample: Sample) -> bool:
    if not deal(variant, tuple(variant.pack)).face_down:
        return True
    percents: list[int] = []
    wins: dict[tuple[bool, int], list[bool]] = {}
    for opening, _ in tqdm(duel_deals(variant, sample), variant.slug, sample.deals, disable=None):
        percents.append(percent_won(opening))
        is_lottery = percents[-1] < LEAST_FAIR_PERCENT
        for strength in _CHECKERS:
            games = (play(opening, strength, f"{sample.seed} {n}") for n in range(_GAMES))
            wins.setdefault((is_lottery, strength), []).extend(game.is_won for game in games)
    won = {key: fmean(each) for key, each in wins.items()}
    lotteries = sum(percent < LEAST_FAIR_PERCENT for percent in percents)
    checks = (
        f"strength {strength} wins {share:.0%} of {'lotteries' if is_lottery else 'the others'}"
        for (is_lottery, strength), share in sorted(won.items())
    )
    print(
        f"{variant.slug}: {lotteries} lotteries in {len(percents)};", ", ".join(checks), flush=True
    )
    return won.get((True, ORDINARY), 0) < won.get((False, ORDINARY), 1)


if __name__ == "__main__":
    sys.exit(main())

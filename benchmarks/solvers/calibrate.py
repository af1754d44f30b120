"""Sets each variant's grade thresholds, so that every grade holds a fifth of its daily deals.

Run it after a change to a kernel or to the simple players, and for a new variant.
"""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import quantiles

from tqdm import tqdm

from benchmarks.solvers.deals import shuffles
from benchmarks.solvers.options import sample_parser
from games.engine import Variant, get_variant
from games.solver import can_solve, solve
from games.solver.grading import GRADES, THRESHOLDS_FILE, hardness, is_too_easy

_SHUFFLES_PER_DEAL = 100  # a limit, for a variant that is hardly ever won


def main(arguments: Sequence[str] | None = None) -> None:
    parser = sample_parser("benchmarks.solvers.calibrate", __doc__, "deals to grade (%(default)s)")
    parser.add_argument("--file", type=Path, default=THRESHOLDS_FILE, help="the file to update")
    parser.set_defaults(deals=1000, seconds=3.0)  # the same limit as the pool's deals get
    options = parser.parse_args(arguments)
    thresholds = json.loads(options.file.read_bytes()) if options.file.exists() else {}
    for slug in options.variants:
        scores, too_easy = _scores(get_variant(slug), options.deals, options.seconds, options.seed)
        if len(scores) < GRADES:
            print(f"{slug}: only {len(scores)} deals to grade; left as it was", flush=True)
            continue
        thresholds[slug] = [round(cut, 3) for cut in quantiles(scores, n=GRADES)]
        lines = (f'  "{name}": {json.dumps(cuts)}' for name, cuts in sorted(thresholds.items()))
        options.file.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        won = len(scores) + too_easy
        print(f"{slug}: {won} won, {too_easy / won:.1%} too easy, {thresholds[slug]}", flush=True)


def _scores(variant: Variant, deals: int, seconds: float, seed: str) -> tuple[list[float], int]:
    """The hardness of `deals` deals that could be dailies, and how many others were too easy."""
    scores: list[float] = []
    too_easy = 0
    most_shuffles = deals * _SHUFFLES_PER_DEAL if can_solve(variant) else 0
    with tqdm(desc=variant.slug, total=deals, leave=False, disable=None) as progress:
        for position in islice(shuffles(variant, seed), most_shuffles):
            solution = solve(position, seconds)
            if solution.verdict != "won":
                continue
            if is_too_easy(position):
                too_easy += 1
                continue
            scores.append(hardness(position, solution))
            progress.update()
            if len(scores) == deals:
                break
    return scores, too_easy


if __name__ == "__main__":
    main()

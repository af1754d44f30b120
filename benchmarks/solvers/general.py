"""Runs the general search on deals that other solvers have judged, even where a kernel fits."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from benchmarks.solvers.deals import VerdictFileError, judged_deals
from benchmarks.solvers.options import count
from games.engine import Position, RuleFileError, all_variants
from games.engine.catalogue import read_rule_file
from games.management.commands.solve import positive_seconds
from games.solver import general
from games.solver.solving import check_proof

_COLUMNS = ("Deals", "Decided on file", "Won", "Lost", "Of those open on file", "Wrong", "Mean ms")


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 1 if it says that a deal is lost which is won on file, or the reverse."""
    parser = ArgumentParser(prog="python -m benchmarks.solvers.general", description=__doc__)
    parser.add_argument("folder", type=Path, help="*.jsonl verdicts, and any *.json rule files")
    parser.add_argument("--deals", type=count, help="the most of each variant (all)")
    parser.add_argument(
        "--seconds", type=positive_seconds, default=1.0, help="CPU limit a deal (%(default)g)"
    )
    options = parser.parse_args(arguments)
    if not any(options.folder.glob("*.jsonl")):
        parser.error(f"no *.jsonl files in {options.folder}")
    print(f"| Variant | {' | '.join(_COLUMNS)} |\n|---{'|---' * len(_COLUMNS)}|")
    wrong = 0
    try:
        own = {path.stem: read_rule_file(path) for path in sorted(options.folder.glob("*.json"))}
        for slug, variant in {**all_variants(), **own}.items():
            if deals := list(islice(judged_deals(variant, options.folder), options.deals)):
                counts = _measure(tqdm(deals, slug, leave=False, disable=None), options.seconds)
                row = " | ".join(str(counts[name]) for name in _COLUMNS)
                print(f"| `{slug}` | {row} |", flush=True)
                wrong += counts["Wrong"]
    except (RuleFileError, VerdictFileError) as error:
        parser.error(str(error))
    return 1 if wrong else 0


def _measure(deals: Iterable[tuple[Position, str]], seconds: float) -> Counter[str]:
    counts: Counter[str] = Counter()
    cpu_ms = 0.0
    for position, theirs in deals:
        solution = general.search(position, seconds)
        if solution.verdict == "won":
            check_proof(position, solution)
        cpu_ms += solution.cpu_ms
        counts.update(["Deals", solution.verdict.title()])
        counts["Decided on file"] += theirs != "unknown"
        counts["Of those open on file"] += theirs == "unknown" != solution.verdict
        counts["Wrong"] += {solution.verdict, theirs} == {"won", "lost"}
    counts["Mean ms"] = round(cpu_ms / counts["Deals"])
    return counts


if __name__ == "__main__":
    sys.exit(main())

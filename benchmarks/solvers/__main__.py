"""Solves fresh shuffles of each variant on one core, and prints a table of the results."""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from ctypes.util import find_library
from multiprocessing import get_context
from pathlib import Path

from benchmarks.solvers.deals import VerdictFileError
from benchmarks.solvers.measuring import Sample, measure
from benchmarks.solvers.options import sample_parser
from benchmarks.solvers.report import Table
from frontend.guides.winnable import FIGURES

# Chosen so that no variant takes much more than a minute.
_DEALS = {
    **dict.fromkeys(("penguin", "australian", "freecell", "russian", "tripeaks", "golf"), 10_000),
    **dict.fromkeys(("klondike", "yukon"), 1_000),
    **dict.fromkeys(("spider", "spider2", "spider4"), 500),
    **dict.fromkeys(("klondike3", "pyramid"), 5_000),
    **dict.fromkeys(("eightoff", "scorpion"), 5_000),
}
_OTHER_DEALS = 100


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 1 if a verdict contradicts one on file."""
    parser = sample_parser("benchmarks.solvers", __doc__, "default: 500 to 10,000, by variant")
    parser.add_argument(
        "--verdicts",
        type=Path,
        metavar="FOLDER",
        help="also solve every deal in its *.jsonl files, and count wrong verdicts",
    )
    parser.add_argument(
        "--update-guides", action="store_true", help="put the shares on the games' pages"
    )
    options = parser.parse_args(arguments)
    if options.verdicts and not any(options.verdicts.glob("*.jsonl")):
        parser.error(f"no *.jsonl files in {options.verdicts}")
    if not find_library("freecell-solver"):
        print("To time fc-solve too: apt install freecell-solver-bin", file=sys.stderr)

    table, wrong = Table(with_verdicts=bool(options.verdicts)), 0
    table.print_heading()
    for slug in options.variants:
        deals = options.deals or _DEALS.get(slug, _OTHER_DEALS)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            job = process.submit(
                measure, slug, deals, options.seconds, options.seed, options.verdicts
            )
            try:
                sample = job.result()
            except VerdictFileError as error:
                parser.error(str(error))
        table.print_row(sample)
        wrong += sample.wrong
        if options.update_guides:
            _update_guide(sample)
    return 1 if wrong else 0


def _update_guide(sample: Sample) -> None:
    counts = {"deals": len(sample.cpu_ms), "won": sample.won, "lost": sample.lost}
    figures = json.loads(FIGURES.read_text()) | {sample.slug: counts}
    FIGURES.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    sys.exit(main())

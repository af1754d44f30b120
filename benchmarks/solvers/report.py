"""Prints samples as a Markdown table."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean, median

from benchmarks.solvers.measuring import Sample

# Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games".
_PUBLISHED = {
    "freecell": "99.999%",
    "klondike": "90.480%",
    "klondike3": "81.945%",
    "golf": "45.109%",
    "spider4": "≥ 96.9%",
}
_Z = NormalDist().inv_cdf(0.975)


def winnable_interval(won: int, lost: int, deals: int) -> tuple[float, float]:
    """Wilson's 95% interval, widened so that every undecided deal may go either way."""
    return _lower_bound(won, deals), 1 - _lower_bound(lost, deals)


def _lower_bound(hits: int, trials: int) -> float:
    spread = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return max(0.0, (hits + _Z**2 / 2 - spread) / (trials + _Z**2))


def _winnable(sample: Sample) -> str:
    deals = len(sample.cpu_ms)
    low, high = winnable_interval(sample.won, sample.lost, deals)
    return f"{sample.won / deals:.2%} ({100 * low:.2f}–{100 * high:.2f})"


def _milliseconds(time: float) -> str:
    return f"{time:.0f}" if time >= 100 else f"{time:.1f}" if time >= 10 else f"{time:.3f}"


def _against_peer(sample: Sample) -> str:
    if not sample.peer_ms:
        return ""
    peer = fmean(sample.peer_ms)
    return f"{fmean(sample.cpu_ms) / peer:.2f} × {_milliseconds(peer)} ms"


def _command(sample: Sample) -> str:
    if not sample.command_peer_ms:
        return ""
    return (
        f"{_milliseconds(sample.command_ms)} ms, {sample.command_ms / sample.command_peer_ms:.2f} ×"
    )


def _lengths(sample: Sample) -> str:
    if not sample.par_lengths:
        return ""
    return f"{fmean(sample.found_lengths):.0f} → {fmean(sample.par_lengths):.0f}"


# Heading, width, and how to fill it.
Column = tuple[str, int, Callable[[Sample], str]]
_COLUMNS: tuple[Column, ...] = (
    ("Variant", 10, lambda sample: sample.slug),
    ("Deals", 5, lambda sample: str(len(sample.cpu_ms))),
    ("Decided", 7, lambda sample: f"{(sample.won + sample.lost) / len(sample.cpu_ms):.2%}"),
    ("Mean ms", 7, lambda sample: _milliseconds(fmean(sample.cpu_ms))),
    ("Median ms", 9, lambda sample: _milliseconds(median(sample.cpu_ms))),
    ("Against fc-solve", 16, _against_peer),
    ("Whole command", 16, _command),
    ("Won (winnable, 95%)", 22, _winnable),
    ("Published", 9, lambda sample: _PUBLISHED.get(sample.slug, "")),
    ("Length → par", 12, _lengths),
    ("Par ms", 6, lambda sample: f"{fmean(sample.par_ms):.0f}" if sample.par_ms else ""),
    ("Peak MB", 7, lambda sample: f"{sample.peak_mb:.0f}"),
)
_VERDICT_COLUMNS: tuple[Column, ...] = (
    ("On file", 7, lambda sample: str(sample.judged)),
    ("Unknown", 7, lambda sample: str(sample.judged_unknown)),
    ("Wrong", 5, lambda sample: str(sample.wrong)),
)


class Table:
    """Prints each row as soon as it is measured."""

    def __init__(self, with_verdicts: bool) -> None:
        self._columns: Sequence[Column] = _COLUMNS + (_VERDICT_COLUMNS if with_verdicts else ())

    def print_heading(self) -> None:
        self._print(heading for heading, _, _ in self._columns)
        self._print("-" * width for _, width, _ in self._columns)

    def print_row(self, sample: Sample) -> None:
        self._print(fill(sample) for _, _, fill in self._columns)

    def _print(self, cells: Iterable[str]) -> None:
        padded = (
            cell.ljust(width) for cell, (_, width, _) in zip(cells, self._columns, strict=True)
        )
        print(f"| {' | '.join(padded)} |", flush=True)

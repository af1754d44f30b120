"""Runs one variant's solver over a sample of deals."""

import json
import resource
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from tqdm import tqdm

from benchmarks.solvers.deals import judged_deals, shuffles
from benchmarks.solvers.fc_solve import FcSolve, fc_solve_for
from games.engine import Move, Position, Variant, get_variant
from games.management.commands.solve import Command
from games.solver import solve
from games.solver.par import shorten

_MOST_SHORTENED = 100  # enough for a mean length, which costs more than most solves
_DEALS_A_FILE = 250  # the command and the peer take turns, so that both run under the same load


@dataclass
class Sample:
    slug: str
    won: int = 0
    lost: int = 0
    cpu_ms: list[float] = field(default_factory=list)
    peer_ms: list[float] = field(default_factory=list)
    command_ms: float = 0.0
    command_peer_ms: float = 0.0
    found_lengths: list[int] = field(default_factory=list)
    par_lengths: list[int] = field(default_factory=list)
    par_ms: list[float] = field(default_factory=list)
    peak_mb: float = 0.0
    judged: int = 0
    judged_unknown: int = 0
    wrong: int = 0


def measure(slug: str, deals: int, seconds: float, seed: str, verdicts: Path | None) -> Sample:
    """Measures one variant. Call it in a new process, or the peak memory includes others."""
    variant, sample, peer = get_variant(slug), Sample(slug), fc_solve_for(slug)
    wins: list[tuple[Position, tuple[Move, ...]]] = []
    positions = islice(shuffles(variant, seed), deals)
    for position in tqdm(positions, slug, deals, leave=False, disable=None):
        solution = solve(position, seconds)
        sample.cpu_ms.append(solution.cpu_ms)
        sample.won += solution.verdict == "won"
        sample.lost += solution.verdict == "lost"
        # The solvers alternate, so that both run under the same load.
        if peer:
            sample.peer_ms.append(peer.solve(position))
        if solution.verdict == "won" and len(wins) < _MOST_SHORTENED:
            wins.append((position, solution.moves))
    if peer:
        _measure_command(sample, peer, islice(shuffles(variant, seed), deals), seconds)
    _measure_par(sample, wins)
    if verdicts:
        _compare_verdicts(sample, variant, verdicts, seconds)
    sample.peak_mb = _peak_megabytes()
    return sample


def _measure_command(
    sample: Sample, peer: FcSolve, positions: Iterator[Position], seconds: float
) -> None:
    """The mean CPU time for a deal in `kabale solve --raw`, from file to file, and the peer's."""
    deals = len(sample.cpu_ms)
    with TemporaryDirectory() as folder, Path(folder, "answers").open("w") as answers:
        file = Path(folder, "deals")
        while batch := list(islice(positions, _DEALS_A_FILE)):
            lines = ({"game": sample.slug, "deck": " ".join(each.deck)} for each in batch)
            file.write_text("".join(json.dumps(line) + "\n" for line in lines))
            started = process_time()
            Command(stdout=answers).handle(file=str(file), seconds=seconds, raw=True)
            sample.command_ms += 1000 * (process_time() - started) / deals
            sample.command_peer_ms += sum(map(peer.solve, batch)) / deals


def _measure_par(sample: Sample, wins: list[tuple[Position, tuple[Move, ...]]]) -> None:
    if wins:
        shorten(*wins[0])  # compiles
    for position, moves in tqdm(wins, f"{sample.slug} par", leave=False, disable=None):
        started = process_time()
        sample.par_lengths.append(len(shorten(position, moves)))
        sample.par_ms.append(1000 * (process_time() - started))
        sample.found_lengths.append(len(moves))


def _compare_verdicts(sample: Sample, variant: Variant, folder: Path, seconds: float) -> None:
    deals = judged_deals(variant, folder)
    for position, theirs in tqdm(deals, f"{variant.slug} verdicts", leave=False, disable=None):
        ours = solve(position, seconds).verdict
        sample.judged += 1
        sample.judged_unknown += ours == "unknown"
        sample.wrong += {ours, theirs} == {"won", "lost"}


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20

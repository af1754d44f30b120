import os
import random
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from math import ceil, floor, sqrt
from pathlib import Path
from typing import Any

from games import engine, solver
from games.engine import catalogue
from games.management.commands.solve import positive_seconds
from games.management.json_lines import PrintingCommand, with_progress
from games.management.options import count_option
from games.solver.grading import is_too_easy

_DEALS, _FEWEST_DEALS, _QUICK_SECONDS = 200, 20, 10.0
_VERDICTS = "won", "lost", "unknown"
_Z = 1.96


class Command(PrintingCommand):
    help = "Says what is wrong with a rule file, or else how often its game can be won."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--deals",
            type=count_option,
            metavar="N",
            help=f"how many shuffles to solve ({_DEALS}, or fewer after {_QUICK_SECONDS:g} s)",
        )
        parser.add_argument(
            "--seconds", type=positive_seconds, default=0.5, help="CPU time for each deal (0.5)"
        )
        parser.add_argument("--seed", default="", metavar="TEXT", help="gives other shuffles")

    def handle(self, *, file: Path, json: bool, **options: Any) -> None:
        # A fault in one of the site's other files must not stand in the way.
        os.environ.pop("KABALE_RULES_DIR", None)
        try:
            variant = catalogue.read_candidate(file)
        except engine.RuleFileError as error:
            if not json:
                sys.exit(str(error))
            self.print(_answer(Counter()) | {"valid": False, "error": str(error), "solver": False})
            sys.exit(1)
        has_solver, counts = solver.can_solve(variant), Counter[str]()
        if has_solver:
            outcomes = _outcomes(variant, options["deals"], options["seconds"], options["seed"])
            for outcome in with_progress(outcomes, options["deals"] or _DEALS, "deals"):
                counts.update(outcome)
        if json:
            self.print({"valid": True, "error": None, "solver": has_solver} | _answer(counts))
            return
        self.stdout.write(f"{file} is a valid rule file.")
        for line in _in_words(counts, options["seconds"]):
            self.stdout.write(line)


def _outcomes(
    variant: engine.Variant, deals: int | None, seconds: float, seed: str
) -> Iterator[list[str]]:
    """Each shuffle's verdict, and `too_easy` if the site would keep it off the calendar."""
    chance, spent = random.Random(seed), 0.0
    for done in range(deals or _DEALS):
        if deals is None and done >= _FEWEST_DEALS and spent > _QUICK_SECONDS:
            return
        opening = engine.deal(variant, tuple(chance.sample(variant.pack, len(variant.pack))))
        began = time.process_time()
        verdict = solver.solve(opening, seconds).verdict
        spent += min(seconds, time.process_time() - began)  # compiling is not searching
        yield [verdict, *["too_easy"] * (verdict == "won" and is_too_easy(opening))]


def _answer(counts: Counter[str]) -> dict[str, Any]:
    found: dict[str, Any] = {name: counts[name] for name in (*_VERDICTS, "too_easy")}
    return found | {"winnable": _winnable(counts) if counts else None}


def _winnable(counts: Counter[str]) -> tuple[float, float]:
    """Wilson's 95% interval, widened since an undecided deal could go either way."""
    total = sum(counts[verdict] for verdict in _VERDICTS)

    def bound(wins: int, side: int) -> float:
        spread = _Z * sqrt(wins * (total - wins) / total + _Z**2 / 4)
        return round(1000 * (wins + _Z**2 / 2 + side * spread) / (total + _Z**2), 6)

    least, most = bound(counts["won"], -1), bound(total - counts["lost"], 1)
    return floor(least) / 1000, ceil(most) / 1000


def _in_words(counts: Counter[str], seconds: float) -> Iterator[str]:
    if not counts:
        yield "No solver takes these rules, so the game would get no deals."
        return
    won, lost, unknown = (counts[verdict] for verdict in _VERDICTS)
    undecided = f", and {unknown} were undecided after {seconds:g} s" * bool(unknown)
    yield f"Of {won + lost + unknown} shuffles, {won} can be won and {lost} cannot{undecided}."
    least, most = _winnable(counts)
    yield (
        f"With every card known, between {least:.1%} and {most:.1%} of all deals can be won"
        " (95% confidence)."
    )
    if unknown > (won + lost) / 10:
        yield "More --seconds would narrow that."
    if not won:
        yield "The site deals only what it has won, so this game may get few deals or none."
    elif counts["too_easy"] > 0.9 * won:
        yield "Random moves win nearly all of them. Such deals go to free play, and are no dailies."

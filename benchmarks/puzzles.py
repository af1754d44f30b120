"""The CPU time that it takes to mine a puzzle in each variant, and what the puzzles are like."""

import argparse
import statistics
import time

from games import engine, solver
from games.tactics.choices import choices
from games.tactics.mining import mine
from games.tactics.puzzle import Puzzle

_ENOUGH = 40
_REFERENCE = "penguin"


def _mined(variant: engine.Variant, seed: str, seconds: float) -> tuple[list[Puzzle], float]:
    solver.solve(engine.deal(variant, variant.pack), 0.01)  # compiles
    found, began = [], time.process_time()
    for puzzle in mine(variant, seed):
        if puzzle:
            found.append(puzzle)
        if len(found) == _ENOUGH or time.process_time() - began > seconds:
            break
    return found, time.process_time() - began


def _described(found: list[Puzzle]) -> str:
    options = [[str(each.moves[0]) for each in choices(puzzle.position)] for puzzle in found]
    guess = statistics.mean(
        sum(move in puzzle.wins for move in moves) / len(moves)
        for puzzle, moves in zip(found, options, strict=True)
    )
    lines = [len(each.line) for puzzle in found for each in puzzle.losses.values() if each]
    count = statistics.mean(map(len, options))
    return f"{count:.1f} | {guess:.0%} | {statistics.median(lines):.0f}, {max(lines)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(engine.variants()))
    parser.add_argument("--seconds", type=float, default=60, help="at most, for a variant (60)")
    parser.add_argument("--seed", default="benchmark")
    options = parser.parse_args()
    reference = None
    for game in dict.fromkeys([_REFERENCE, *options.games]):
        found, seconds = _mined(engine.get_variant(game), options.seed, options.seconds)
        if not found:
            print(f"| `{game}` | 0 | Over {seconds:.0f} s | | | | |", flush=True)
            continue
        cost = seconds / len(found)
        reference = reference or cost
        costs = f"{cost:.2g} s | {cost / reference:.2g}"
        print(f"| `{game}` | {len(found)} | {costs} | {_described(found)} |", flush=True)


if __name__ == "__main__":
    main()

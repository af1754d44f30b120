"""Fills the kernel cache, so that no two of the tests' processes compile the same thing."""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from games import solver
from games.bots.playing import play
from games.solver.grading import grade
from games.solver.par import shorten
from tests.support.positions import dealt

_LINES = (Path(__file__).parents[1] / "vectors" / "deals.jsonl").read_text().splitlines()
_OPENINGS = {
    known["game"]: dealt(known["game"], known["deck"]) for known in map(json.loads, _LINES)
}
# These share the general search, which with the bots is about half of the work.
_GENERAL = "eightoff", "scorpion", "fortythieves"


def compile_the_general_search_and_the_bots():
    for game in _GENERAL:
        solver.solve(_OPENINGS[game], seconds=1)
    play(_OPENINGS[game], 1, seed=0)


def compile_the_rest():
    for opening in (opening for game, opening in _OPENINGS.items() if game not in _GENERAL):
        solution = solver.solve(opening, seconds=1)
        if solution.verdict == "won":
            shorten(opening, solution.moves)
            grade(opening, solution)


if __name__ == "__main__":
    with ProcessPoolExecutor(1) as other_process:
        beside = other_process.submit(compile_the_general_search_and_the_bots)
        compile_the_rest()
        beside.result()

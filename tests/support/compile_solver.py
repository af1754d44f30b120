"""Fills the kernel cache, so that no two of the tests' processes compile the same thing."""

import json
from pathlib import Path

from games import solver
from games.bots.playing import play
from games.solver.grading import grade
from games.solver.par import shorten
from tests.support.positions import dealt

if __name__ == "__main__":
    for line in (Path(__file__).parents[1] / "vectors" / "deals.jsonl").read_text().splitlines():
        known = json.loads(line)
        opening = dealt(known["game"], known["deck"])
        solution = solver.solve(opening, seconds=1)
        if solution.verdict == "won":
            shorten(opening, solution.moves)
            grade(opening, solution)
    play(opening, 1, seed=0)

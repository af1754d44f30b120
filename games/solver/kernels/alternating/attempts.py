"""Runs a search as many short attempts, so that one bad early move cannot use up the time."""

import time
from collections.abc import Callable

from games.engine import Move
from games.solver.kernels.alternating.depth_first import LOST, UNDECIDED
from games.solver.kernels.hash_table import Table, new_table
from games.solver.kernels.running import SHARE_TO_SEARCH, with_room
from games.solver.outcome import Solution, Verdict

# An attempt takes the table of finished states, a budget of states and a seed.
Attempt = Callable[[Table, int, int], int]

_LEAST_BUDGET, _MOST_BUDGET = 200, 5000


class Attempts:
    """Holds the deadline and the table of finished states that a search's attempts share."""

    def __init__(self, seconds: float) -> None:
        self._started = time.process_time()
        self._deadline = self._started + seconds * SHARE_TO_SEARCH
        self._finished = new_table()
        self._made = 0

    def repeat(self, attempt: Attempt) -> int:
        """Makes attempts until one decides, or until time or memory runs out."""
        result, made_before = UNDECIDED, self._made
        last_began = time.process_time()
        while result == UNDECIDED:
            budget = min(_LEAST_BUDGET + 10 * (self._made - made_before), _MOST_BUDGET)
            latest_start = self._deadline - 2 * (time.process_time() - last_began)
            # An attempt may overrun its budget by a little.
            finished = with_room(self._finished, 2 * budget + 100, latest_start)
            if finished is None:
                break
            self._finished, last_began = finished, time.process_time()
            result = attempt(self._finished, budget, self._made << 8)
            self._made += 1
        return result

    def solution(self, result: int, moves: tuple[Move, ...]) -> Solution:
        verdict: Verdict = "won" if result >= 0 else "lost" if result == LOST else "unknown"
        cpu_ms = (time.process_time() - self._started) * 1000
        return Solution(verdict, moves, int(self._finished[0]) + max(result, 0), cpu_ms)

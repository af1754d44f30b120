"""Runs a search as many short attempts, so that one bad early move cannot use up the time."""

import time
from collections.abc import Callable
from functools import cache

from games.engine import Position
from games.solver.kernels.alternating.depth_first import LOST, UNDECIDED, descend
from games.solver.kernels.alternating.layout import blank_layout, new_line, read_position
from games.solver.kernels.alternating.notation import to_moves
from games.solver.kernels.hash_table import Table, grown, new_table
from games.solver.kernels.running import SHARE_TO_SEARCH, with_room
from games.solver.outcome import Solution, Verdict

# An attempt takes the table of finished states, a budget of states and a seed.
Attempt = Callable[[Table, int, int], int]

_LEAST_BUDGET, _MOST_BUDGET = 200, 5000
_NO_LIMIT = 1 << 40


class Attempts:
    """One search: its position, its deadline, and the finished states that its attempts share."""

    def __init__(self, position: Position, seconds: float) -> None:
        _compile()
        self._started = time.process_time()
        self._deadline = self._started + seconds * SHARE_TO_SEARCH
        self._position, self._finished, self._made = position, new_table(), 0
        self._made_before = 0
        self.layout, self.line = read_position(position)

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.process_time()

    def descend(self, winning: Table, most: int = _NO_LIMIT) -> int:
        """Repeats the shared search. It also ends at a state in `winning`."""
        return self.repeat(
            lambda finished, *rest: descend(self.layout, self.line, finished, winning, *rest), most
        )

    def repeat(self, attempt: Attempt, most: int = _NO_LIMIT) -> int:
        """Makes attempts until one decides, time or memory runs out, or `most` have been made."""
        result = UNDECIDED
        last_began = time.process_time()
        while result == UNDECIDED and self._made < most:
            budget = min(_LEAST_BUDGET + 10 * (self._made - self._made_before), _MOST_BUDGET)
            latest_start = self._deadline - 2 * (time.process_time() - last_began)
            # An attempt may overrun its budget by a little.
            finished = with_room(self._finished, 2 * budget + 100, latest_start)
            if finished is None:
                break
            self._finished, last_began = finished, time.process_time()
            result = attempt(self._finished, budget, self._made << 8)
            self._made += 1
        if result != UNDECIDED:
            self._made_before = self._made  # a further search starts with short attempts again
        return result

    def solution(self, result: int, is_exact: bool = False) -> Solution:
        moves = to_moves(self._position, self.line[:result], is_exact) if result > 0 else ()
        verdict: Verdict = "won" if result >= 0 else "lost" if result == LOST else "unknown"
        cpu_ms = (time.process_time() - self._started) * 1000
        return Solution(verdict, moves, int(self._finished[0]) + max(result, 0), cpu_ms)


@cache
def _compile() -> None:
    descend(blank_layout(), new_line(), grown(new_table()), new_table(), 0, 0)

"""One search with one strategy. It can pause, and it holds its memory to a limit."""

from time import process_time

import numpy as np

from games.engine import Position
from games.solver.board.encoding import Line, encode_board, encode_rules
from games.solver.board.shortages import NOTES
from games.solver.general.best_first import FULL, PROGRESS, advance, spell_out
from games.solver.general.queues import new_queues
from games.solver.general.steps import most_steps
from games.solver.general.strategies import Strategy
from games.solver.general.tree import NODE, SAVE_EVERY
from games.solver.general.visits import VISIT, move_over

_FIRST_NODES = 1 << 13
_GROWTH = 4
_SLOTS_A_NODE = 1.3
_SECONDS_TO_MOVE_A_SLOT = 6e-8


class Attempt:
    def __init__(self, position: Position, strategy: Strategy, most_bytes: int) -> None:
        start, rules = encode_board(position), encode_rules(position.variant)
        self._start, self._rules, self._strategy = start, rules, strategy
        self._boards = np.stack([start] * 4)
        self._scratch = np.empty((4, max(most_steps(start, rules), NOTES)), np.int64)
        self._progress = np.zeros(1, PROGRESS)[0]
        self._progress["nodes"] = 1
        self._queues = new_queues()

        board_bytes = 2 * (len(start) + 1)
        each = NODE.itemsize + _SLOTS_A_NODE * VISIT.itemsize + board_bytes / (2 * SAVE_EVERY)
        most_nodes = int(most_bytes / each)
        # These take up memory only as they fill, but a hash table does at once and has to grow.
        self._nodes = np.empty(most_nodes, NODE)
        self._nodes[0] = 0
        self._saved = np.empty((most_nodes // (2 * SAVE_EVERY), len(start) + 1), np.int16)
        self._room = most_nodes
        while self._room > _FIRST_NODES * _GROWTH:
            self._room //= _GROWTH
        self._visits = np.zeros(int(self._room * _SLOTS_A_NODE), VISIT)

    @property
    def states(self) -> int:
        return int(self._progress["nodes"])

    def run(self, tries: int, deadline: float) -> int:
        """Try so many more steps. Returns a status of `best_first`."""
        most_tries = int(self._progress["tried"]) + tries
        while True:
            status = advance(
                self._boards, self._rules, self._strategy, self._progress,
                self._nodes[: self._room], self._saved, self._visits, self._queues,
                self._scratch, most_tries, deadline,
            )  # fmt: skip
            if status != FULL or not self._grow(deadline):
                return status

    def line(self) -> Line:
        """The moves of the win that `run` found."""
        steps, at = [], int(self._progress["nodes"]) - 1
        while at:
            steps.append(int(self._nodes[at]["step"]))
            at = int(self._nodes[at]["parent"])
        board, trail, line = self._start.copy(), self._scratch[0], []
        for step in reversed(steps):
            line += trail[: spell_out(board, self._rules, self._strategy, step, trail)].tolist()
        return np.array(line, np.int64)

    def _grow(self, deadline: float) -> bool:
        room = self._room * _GROWTH
        is_late = process_time() + len(self._visits) * _SECONDS_TO_MOVE_A_SLOT > deadline
        if is_late or room > len(self._nodes) or self._progress["saved"] == len(self._saved):
            return False
        larger = np.zeros(int(room * _SLOTS_A_NODE), VISIT)
        move_over(self._visits, larger)
        self._room, self._visits = room, larger
        return True

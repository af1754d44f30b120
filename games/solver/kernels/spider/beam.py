"""One beam search of a fixed width."""

from collections.abc import Iterator
from time import process_time

import numpy as np

from games.engine import Move
from games.engine.moves import DEAL_ROW
from games.solver.kernels.hash_table import new_table
from games.solver.kernels.running import Record, Records, with_room
from games.solver.kernels.spider.board import BOARD, DEAL, MOST_COLUMNS
from games.solver.kernels.spider.dead_ends import new_trials, states_tried
from games.solver.kernels.spider.moves import MOST_OFFERS
from games.solver.kernels.spider.steps import (
    NO_ROOM,
    VACANT,
    WON,
    advance,
    deal_to,
    gather,
    shortlist,
)
from games.solver.outcome import Verdict

_OFFERS_PER_BOARD = 24
_MOST_STEPS = 6_000_000
_MOST_SEEN = 2_700_000
_MOST_MOVES_TO_DEAL = 2 * MOST_COLUMNS
_SECONDS_PER_BOARD = 3e-6


class _OutOfRoomError(Exception):
    """Time or memory has run out."""


class Beam:
    """Holds the best boards at one distance from the start. Use a new one for each search."""

    def __init__(
        self, game: Record, start: Records, width: int, deadline: float, trial_states: int = 0
    ) -> None:
        """`trial_states` is how many states of the easier game it may try, to drop dead ends."""
        self._game, self._width = game, width
        self._deadline = deadline - width * _SECONDS_PER_BOARD
        self._boards, self._spare = np.empty(width, BOARD), np.empty(width, BOARD)
        self._boards[:1], self._count = start, 1
        self._least_cost = VACANT
        self._patience = 2 + width.bit_length()
        self._offers = np.empty(width * _OFFERS_PER_BOARD + MOST_OFFERS, np.int64)
        self._seen = new_table()
        # Pages that are never written take no memory.
        self._trail = np.empty(min(_MOST_STEPS, width * 4000), np.int64)
        self._trail[0] = 0
        self._trials = new_trials(trial_states, self._deadline)

    @property
    def states(self) -> int:
        return self._steps + states_tried(self._trials)

    @property
    def _steps(self) -> int:
        return int(self._trail[0])

    @property
    def is_late(self) -> bool:
        return process_time() >= self._deadline

    def run(self, every_move: bool) -> Verdict:
        try:
            return self._exhaust() if every_move else self._seek_win()
        except _OutOfRoomError:
            return "unknown"

    def line(self) -> tuple[Move, ...]:
        """The moves that lead to the last board kept."""
        moves, step = [], self._steps
        while step:
            step, move = divmod(int(self._trail[step]), 1 << 12)
            source, target = f"t{(move >> 4 & 15) + 1}", f"t{(move & 15) + 1}"
            moves.append(DEAL_ROW if move == DEAL else Move(source, target, move >> 8))
        return tuple(reversed(moves))

    def _seek_win(self) -> Verdict:
        """Make moves until the boards stop improving, deal a row to the best, and repeat."""
        while self._boards[0]["in_stock"]:
            finalists = np.empty(self._width, BOARD)
            costs = np.full(self._width, VACANT, np.int64)
            for moves_made in self._improve(self._patience):
                shortlist(self._game, self._boards[: self._count], moves_made, finalists, costs)
            self._make_room(self._width * _MOST_MOVES_TO_DEAL)
            self._count = deal_to(self._game, finalists, costs, self._boards, self._trail)
            if self._count == WON:
                return "won"
            self._seen.fill(0)
        for _ in self._improve(3 * self._patience):
            if self._least_cost == WON:
                return "won"
        return "unknown"

    def _exhaust(self) -> Verdict:
        """Try every legal move of every board, for as long as all of them fit in the beam."""
        while 0 < self._count < self._width:
            self._step(every_move=True)
            if self._least_cost == WON:
                return "won"
        return "unknown" if self._count else "lost"

    def _improve(self, patience: int) -> Iterator[int]:
        """Step until `patience` steps bring no cheaper board. Yields the steps made so far."""
        best, best_step, step = VACANT, 0, 0
        while self._count and step - best_step <= patience:
            yield step
            self._step(every_move=False)
            step += 1
            if self._least_cost < best:
                best, best_step = self._least_cost, step

    def _step(self, every_move: bool) -> None:
        """Replace the boards by their cheapest new children."""
        self._make_room(self._width)
        boards = self._boards[: self._count]
        listed = gather(self._game, boards, every_move, self._offers)
        if listed == NO_ROOM:
            raise _OutOfRoomError
        offers = self._offers[:listed]
        offers.sort()
        self._count, self._least_cost = advance(
            self._game, boards, offers, self._spare, self._seen, self._trail, self._trials
        )
        self._boards, self._spare = self._spare, self._boards

    def _make_room(self, steps: int) -> None:
        """Raises `_OutOfRoomError` unless there is memory and time for one more generation."""
        keys = int(self._seen[0]) + self._width
        if self._steps + steps >= len(self._trail) or keys > _MOST_SEEN:
            raise _OutOfRoomError
        seen = with_room(self._seen, self._width, self._deadline)
        if seen is None:
            raise _OutOfRoomError
        self._seen = seen

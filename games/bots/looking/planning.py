"""Runs a bot's searches, and reads their results."""

from typing import NamedTuple

import numpy as np

from games.bots.looking.judgement import Weights
from games.bots.looking.offers import MIND, MOST_NODES
from games.bots.looking.search import NODE, replay, search, trace
from games.solver.board.encoding import Board, Rules
from games.solver.board.moves import most_moves

_MOST_MOVES = 1 << 11
_BOARDS_KEPT, _OFFERS_KEPT = 24, 48  # times the beam's width


class Thought(NamedTuple):
    """The fields of `offers.MIND`."""

    width: int
    patience: int
    noise: int
    whim: int
    seed: int


class Plan(NamedTuple):
    moves: list[int]
    choices: list[int]  # how many moves there are to choose from, before each of `moves`
    is_dead_end: bool
    boards: int  # how many the search looked at


class Planner:
    """Holds the arrays of one game's searches. `opening` may gain faces as the game goes on."""

    def __init__(self, opening: Board, rules: Rules, widest: int) -> None:
        self._opening, self._rules = opening, rules
        self._boards = np.empty((_BOARDS_KEPT * widest, len(opening)), opening.dtype)
        self._spares = np.empty((2, len(opening)), opening.dtype)
        self._nodes = np.empty(MOST_NODES, NODE)
        self._moves = np.empty(most_moves(opening, rules), np.int64)
        self._offers = np.empty(_OFFERS_KEPT * widest + len(self._moves), np.int64)
        self._scratch = np.empty(8 * MOST_NODES, np.int64)
        self._seen = np.zeros(1 << (widest.bit_length() + 8), np.int64)
        self._found = np.empty((2, _MOST_MOVES), np.int64)

    def plan(self, line: list[int], thought: Thought, weights: Weights) -> Plan:
        """How to go on after `line`. From a dead end, the moves to the best board found."""
        rules, boards = self._rules, self._boards[: _BOARDS_KEPT * thought.width]
        mind = np.array([tuple(thought)], MIND)[0]
        self._replay(line)
        start = boards[0].copy()
        last, is_dead_end, count = search(
            rules, weights, mind, boards, self._spares, self._nodes,
            self._moves, self._offers, self._scratch, self._seen,
        )  # fmt: skip
        length = trace(
            start, rules, weights, self._nodes, last, self._spares[0],
            self._moves, self._scratch, self._found,
        )  # fmt: skip
        moves, choices = self._found[:, :length].tolist()
        return Plan(moves, choices, is_dead_end, count)

    def options(self, line: list[int]) -> list[int]:
        """The moves of cards that can follow `line`."""
        return [int(code) for code in self._moves[: self._replay(line)]]

    def _replay(self, line: list[int]) -> int:
        played = np.array(line, np.int64)
        return replay(self._opening, self._rules, played, self._boards[0], self._moves)

"""Searches any rule file, on the compiled board. It is used when no kernel fits.

One thorough attempt, which can prove a loss, takes turns with ever longer guesses at a win.
"""

from functools import cache
from math import inf
from time import process_time

import numpy as np

from games.engine import Position, deal, get_variant
from games.solver.board.encoding import Board, Line, Rules, decode_line, encode_board, encode_rules
from games.solver.general.attempt import Attempt
from games.solver.general.best_first import EXHAUSTED, FULL, WON
from games.solver.general.strategies import guesses, strategy
from games.solver.general.visits import VISIT, move_over
from games.solver.kernels.running import SHARE_TO_SEARCH
from games.solver.outcome import Solution, Verdict

_THOROUGH_BYTES, _GUESS_BYTES = 150 << 20, 40 << 20
_FIRST_TRIES, _MOST_TRIES = 10_000, 2_000_000
_LENGTHENING = 1.3


def search(position: Position, seconds: float) -> Solution:
    rules = encode_rules(position.variant)
    _compile()
    started = process_time()
    deadline = started + seconds * SHARE_TO_SEARCH
    verdict, line, states = _decide(encode_board(position), rules, deadline)
    cpu_ms = (process_time() - started) * 1000
    moves = () if line is None else decode_line(position, line)[0]
    return Solution(verdict, moves, states, cpu_ms)


def _decide(board: Board, rules: Rules, deadline: float) -> tuple[Verdict, Line | None, int]:
    """The turns are counted in steps, so that a verdict's line is the same on every machine."""
    thorough: Attempt | None = Attempt(board, rules, strategy(), _THOROUGH_BYTES)
    tries, states = _FIRST_TRIES, 0
    for guess in guesses():
        if thorough:
            states -= thorough.tried
            status = thorough.run(tries, deadline)
            states += thorough.tried
            if status == WON:
                return "won", thorough.line(), states
            if status == EXHAUSTED:
                return "lost", None, states
            if status == FULL:
                thorough = None
        if process_time() >= deadline:
            break
        attempt = Attempt(board, rules, guess, _GUESS_BYTES)
        status = attempt.run(tries, deadline)
        states += attempt.tried
        if status == WON:
            return "won", attempt.line(), states
        tries = min(round(tries * _LENGTHENING), _MOST_TRIES)
    return "unknown", None, states


@cache
def _compile() -> None:
    variant = get_variant("spider")
    board = encode_board(deal(variant, variant.pack))
    attempt = Attempt(board, encode_rules(variant), strategy(), _GUESS_BYTES)
    attempt.run(1, inf)
    attempt.line()
    move_over(np.zeros(1, VISIT), np.zeros(1, VISIT))

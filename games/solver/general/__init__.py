"""Searches any rule file, on the compiled board. It is used when no kernel fits.

One thorough attempt, which can prove a loss, takes turns with ever longer guesses at a win.
"""

from functools import cache
from math import inf
from time import process_time

import numpy as np

from games.engine import Position, deal, get_variant
from games.solver.board.encoding import Line, decode_line
from games.solver.board.known_rules import check_known
from games.solver.general.attempt import Attempt
from games.solver.general.best_first import EXHAUSTED, FULL, WON
from games.solver.general.strategies import strategy
from games.solver.general.visits import VISIT, move_over
from games.solver.kernels.running import SHARE_TO_SEARCH
from games.solver.outcome import Solution, Verdict

_MOST_BYTES, _GUESS_BYTES = 150 << 20, 40 << 20
_FIRST_TRIES, _MOST_TRIES = 10_000, 5_000_000
_LENGTHENING = 1.3


def search(position: Position, seconds: float) -> Solution:
    check_known(position.variant)
    _compile()
    started = process_time()
    verdict, line, states = _decide(position, started + seconds * SHARE_TO_SEARCH)
    cpu_ms = (process_time() - started) * 1000
    moves = () if line is None else decode_line(position, line)[0]
    return Solution(verdict, moves, states, cpu_ms)


def _decide(position: Position, deadline: float) -> tuple[Verdict, Line | None, int]:
    """The turns are counted in steps tried, so that a line is the same on every machine."""
    thorough: Attempt | None = Attempt(position, strategy(position, 0, is_bold=False), _MOST_BYTES)
    tries, number, states, may_guess = _FIRST_TRIES, 0, 0, True
    while process_time() < deadline:
        if thorough:
            states -= thorough.states
            status = thorough.run(tries, deadline)
            states += thorough.states
            if status == WON:
                return "won", thorough.line(), states
            if status == EXHAUSTED:
                return "lost", None, states
            if status == FULL:
                thorough = None
        if may_guess or not thorough:
            number += 1
            room = _GUESS_BYTES if thorough else _MOST_BYTES
            guess = Attempt(position, strategy(position, number, is_bold=may_guess), room)
            status = guess.run(tries, deadline)
            states += guess.states
            if status == WON:
                return "won", guess.line(), states
            # Other weights would only reach the same positions in another order.
            may_guess &= status != EXHAUSTED
            del guess  # frees its memory before the next one takes any
        tries = min(round(tries * _LENGTHENING), _MOST_TRIES)
    return "unknown", None, states


@cache
def _compile() -> None:
    variant = get_variant("spider")
    position = deal(variant, variant.pack)
    attempt = Attempt(position, strategy(position, 0, is_bold=False), _GUESS_BYTES)
    attempt.run(1, inf)
    attempt.line()
    move_over(np.zeros(1, VISIT), np.zeros(1, VISIT))

"""Finds wins of a deal that owe nothing to each other. Only workers import it."""

import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random

from games import engine, solver
from games.bots.playing import play
from games.bots.strengths import STRENGTHS
from games.copies import events
from games.engine import Move, Position
from games.solver.par import tidy

BOT_WINS, _BOT_SECONDS = 272, 4.0
# Where the bots seldom win, the solver's wins make up this many.
_FEWEST_WINS, _SOLVER_SECONDS = 24, 2.0

_TURN_OFF_CHANCE = 0.3
# CPU time for the search after the first turning, after a later one, and after all later ones.
_FIRST_SECONDS, _LATER_SECONDS, _ALL_LATER_SECONDS = 0.5, 0.05, 0.08
_LEAST_SECONDS = 0.002
_MOST_SECONDS = 1.5


def survey(opening: Position, proof: Sequence[str]) -> list[list[events.Event]]:
    """The events of many wins. It takes at most about 6 s of CPU time."""
    wins = list(islice(bot_wins(opening, "survey", _BOT_SECONDS), BOT_WINS))
    known, chance = list(map(engine.parse_move, proof)), Random(0)
    until = time.process_time() + _SOLVER_SECONDS
    while len(wins) < _FEWEST_WINS and time.process_time() < until:
        began = time.process_time()
        win = another_win(opening, known, chance)
        # That the solver ran out of time does not show that there is no other way.
        if win != known or time.process_time() - began < _MOST_SECONDS / 2:
            wins.append(list(map(str, tidy(opening, win))))
    return [events.of_line(opening, win) for win in wins]


def bot_wins(opening: Position, seed: str, seconds: float) -> Iterator[list[str]]:
    """The final lines of the games that the bots win, playing in turn for so much CPU time."""
    until = None
    for number in count():
        game = play(opening, STRENGTHS[number % len(STRENGTHS)], f"{seed} {number}")
        if game.is_won:
            yield events.furthest_line(opening, [text for _, text in game.steps] + game.finish)
        # not counting the first game, which may compile the bots
        until = until or time.process_time() + seconds
        if time.process_time() > until:
            return


def another_win(position: Position, win: Sequence[Move], chance: Random) -> list[Move]:
    """Takes the first turning that still wins, and then some more. With none, it is `win`."""
    line, at = list(win), 0
    seconds, left = _FIRST_SECONDS, _MOST_SECONDS
    while at < len(line) and left > 0:
        is_due = seconds == _FIRST_SECONDS or chance.random() < _TURN_OFF_CHANCE
        if is_due and (others := _turnings(position, line[at])):
            turning = chance.choice(others)
            solution = solver.solve(engine.play(position, turning), seconds)
            left -= solution.cpu_ms / 1000 + _LEAST_SECONDS
            if solution.verdict == "won":
                line[at:] = [turning, *solution.moves]
                if seconds == _FIRST_SECONDS:
                    seconds, left = _LATER_SECONDS, _ALL_LATER_SECONDS
        position = engine.play(position, line[at])
        at += 1
    return line


def _turnings(position: Position, instead_of: Move) -> list[Move]:
    moves = engine.legal_moves(position)
    return [move for move in moves if move != instead_of and move.source[0] != "f"]

"""Games as people play them: with detours, undos and thrown-away wins."""

import random

from games import solver
from games.engine import History, finishing_moves, legal_moves, play
from games.solver.par import shorten


def imperfect_game(opening, seed, slips=0.12):
    """Steps that follow a win, stray from it now and then, and mostly find their way back."""
    chance, history, steps = random.Random(seed), History(opening), []

    def take(step):
        history.step(step)
        steps.append(step)

    def way_to_win():
        found = solver.solve(history.position, 0.5)
        return list(shorten(history.position, found.moves)) if found.moves else []

    way = way_to_win()
    while finishing_moves(history.position) is None:
        if chance.random() > slips:
            take(str(way.pop(0)))
            continue
        length = len(history.line)
        if chance.random() < 0.5 and (mistake := losing_move(history.position)):
            take(mistake)
        for _ in range(chance.randint(1, 10)):
            moves = legal_moves(history.position)
            if moves and finishing_moves(history.position) is None:
                take(str(chance.choice(moves)))
        if finishing_moves(history.position) is not None or chance.random() < 0.02:
            break
        if chance.random() < 0.3 and (other := way_to_win()):
            way = other
            continue
        while len(history.line) > length:
            take("undo")
    return steps


def losing_move(position):
    """A move that throws the win away, or None."""
    for move in legal_moves(position):
        if solver.solve(play(position, move), 0.5).verdict == "lost":
            return str(move)
    return None


def line_to_a_mistake(opening, proof):
    """The start of a winning line, and then a move that loses."""
    position = opening
    for length, move in enumerate(proof):
        if length > 2 and (mistake := losing_move(position)):
            return [*proof[:length], mistake]
        position = play(position, move)
    raise AssertionError("no move along this line loses")

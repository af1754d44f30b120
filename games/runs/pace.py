"""Classifies a run's moves as manual (`chosen`) or automatic (the other kinds)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.engine import Move, parse_move, play
from games.engine.history import RESTART, UNDO
from games.engine.moves import TURN_STOCK, TURN_WASTE
from games.engine.safety import is_safe
from games.models import Run

# Only a `chosen` move is manual. The browser plays a `safe` move by itself. An `undo` or a `repeat`
# (a redo, or another turn of the stock) can come as fast as a held key repeats.
Kind = Literal["chosen", "safe", "undo", "repeat"]

_STOCK_TURNS = (TURN_STOCK, TURN_WASTE)


class TimedStep(NamedTuple):
    """A step of a run. `wait_ms` is the time since the step before, or since the start."""

    kind: Kind
    text: str
    wait_ms: int


def classify_steps(run: Run) -> Iterator[TimedStep]:
    """Classifies each step from the rules and the log alone, trusting nothing from the client."""
    positions = [run.deal.opening()]
    made: set[tuple[int, Move]] = set()
    last_ms, is_on_stock = 0, False
    for ms, text in run.steps():
        kind: Kind = "undo"
        if text == RESTART:
            del positions[1:]
        elif text == UNDO:
            positions.pop()
        else:
            move, position = parse_move(text), positions[-1]
            occasion = hash(tuple(position.piles.values())), move
            if is_safe(position, move):
                kind = "safe"
            else:
                is_turn = move in _STOCK_TURNS
                kind = "repeat" if occasion in made or (is_turn and is_on_stock) else "chosen"
                is_on_stock = is_turn
            made.add(occasion)
            positions.append(play(position, move))
        yield TimedStep(kind, text, ms - last_ms)
        last_ms = ms

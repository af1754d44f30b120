"""Tells the steps of a run that took a hand from those that did not."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.engine import Move, parse_move, play
from games.engine.history import RESTART, UNDO
from games.engine.moves import TURN_STOCK, TURN_WASTE
from games.engine.safety import is_safe
from games.models import Run

# Only a `chosen` move takes a look and an aim. The browser sends a `safe` one by itself. An `undo`
# or a `repeat` (a redo, or one more turn of the stock) comes as fast as a held key sends it.
Kind = Literal["chosen", "safe", "undo", "repeat"]

_STOCK_TURNS = (TURN_STOCK, TURN_WASTE)


class TimedStep(NamedTuple):
    """A step of a run. `wait_ms` is the time since the step before, or since the start."""

    kind: Kind
    text: str
    wait_ms: int


def classify_steps(run: Run) -> Iterator[TimedStep]:
    """Decided by the rules and the log alone: nothing that a client says has a part in it."""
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

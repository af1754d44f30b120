"""A game in progress: the moves made so far, with undo and restart."""

from games.engine.legality import play, play_line
from games.engine.moves import Move, parse_move
from games.engine.position import Position
from games.engine.refusals import IllegalMoveError

UNDO = "undo"
RESTART = "restart"

# To save memory, only every 16th position is stored. Undo replays from the last one stored.
_CHECKPOINT_EVERY = 16


def canonical_step(step: str) -> str:
    """Normalises a move, `undo` or `restart`. Raises `MalformedMoveError`."""
    return step if step in (UNDO, RESTART) else str(parse_move(step))


class History:
    def __init__(self, start: Position) -> None:
        self.position = start
        self.line: list[Move] = []
        self.seen = set(range(len(start.deck))) - start.face_down
        self._checkpoints = [start]

    def step(self, step: str) -> list[int]:
        """Play a move, `undo` or `restart`, and return the places of the cards it first shows."""
        if step == RESTART:
            self._rewind(0)
            return []
        if step == UNDO:
            if not self.line:
                raise IllegalMoveError("nothing_to_undo")
            self._rewind(len(self.line) - 1)
            return []
        move, before = parse_move(step), self.position
        self.position = play(before, move)
        self.line.append(move)
        if len(self.line) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(self.position)
        shown = sorted(before.face_down - self.position.face_down - self.seen)
        self.seen.update(shown)
        return shown

    def _rewind(self, length: int) -> None:
        checkpoint = length // _CHECKPOINT_EVERY
        del self.line[length:], self._checkpoints[checkpoint + 1 :]
        self.position = play_line(
            self._checkpoints[-1], self.line[checkpoint * _CHECKPOINT_EVERY :]
        )

"""The game in front of a bot. The engine plays it, and the bot gets only the cards it has seen."""

from games.engine import History, Move, Position, finishing_moves
from games.engine.history import RESTART, UNDO
from games.engine.safety import is_safe
from games.solver.board.encoding import (
    NO_PARENT,
    NO_RANK,
    decode_move,
    encode_board,
    encode_rules,
)


class Table:
    """`known` is the opening board, with no face on any card that has not yet turned up."""

    def __init__(self, opening: Position) -> None:
        self.rules = encode_rules(opening.variant)
        self.line: list[int] = []
        self.finish: list[Move] | None = None  # once the game is decided
        self._history = History(opening)
        self._faces = encode_board(opening)
        self._first_card = int(self.rules["first_card"])
        self.known = self._faces.copy()
        unseen = [self._first_card + at for at in opening.face_down]
        for field, blank in (("rank", NO_RANK), ("parent_rank", NO_PARENT), ("suit", 0)):
            self.known[field][unseen] = blank

    def move(self, code: int) -> tuple[Move, bool, int]:
        """Plays a move. Also says if it is a safe one, and how many cards it first shows."""
        position = self._history.position
        move = decode_move(position, code)
        shown = self._history.step(str(move))
        for at in shown:
            self.known[self._first_card + at] = self._faces[self._first_card + at]
        self.line.append(code)
        self.finish = finishing_moves(self._history.position)
        return move, is_safe(position, move), len(shown)

    def undo(self) -> None:
        self._history.step(UNDO)
        self.line.pop()

    def restart(self) -> None:
        self._history.step(RESTART)
        self.line.clear()

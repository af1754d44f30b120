"""The distinct positions of a played game, and the moves between them."""

from collections.abc import Hashable, Iterator, Sequence

from games import engine
from games.engine.history import RESTART, UNDO


class GameTree:
    """A node is an index into `positions`. Raises `LineError` for an illegal step."""

    def __init__(self, opening: engine.Position, steps: Sequence[str]) -> None:
        self.steps = steps
        self.positions = [opening]
        # By node: the moves made from it with their targets, and those that led to it.
        self.exits: list[dict[str, int]] = [{}]
        self.entries: list[list[tuple[int, str]]] = [[]]
        # At the deal and after each step: the node, and the number of moves not undone.
        self.visits, self.lengths = [0], [0]
        self.line: list[str] = []
        self._path = [0]
        self._nodes = {_identity(opening): 0}

        for at, step in enumerate(steps, start=1):
            try:
                self._take(step)
            except engine.MoveError as error:
                raise engine.LineError(at, str(error), self.positions[self._path[-1]]) from error
            self.visits.append(self._path[-1])
            self.lengths.append(len(self.line))

    def advances(self) -> list[list[int]]:
        """The nodes of each series of moves that no undo or restart interrupts."""
        series = [[0]]
        for step, node in zip(self.steps, self.visits[1:], strict=True):
            if step not in (UNDO, RESTART):
                series[-1].append(node)
            elif len(series[-1]) > 1:
                series.append([node])
            else:
                series[-1] = [node]
        return series

    def unseen(self, steps: int) -> frozenset[int]:
        """The cards that had never been face up after so many steps."""
        nodes = set(self.visits[: steps + 1])
        return frozenset.intersection(*(self.positions[node].face_down for node in nodes))

    def progress(self) -> list[int]:
        """How far the game had come at the deal and after each step, from 0 to 100."""
        by_node = [engine.progress(position) for position in self.positions]
        return [by_node[node] for node in self.visits]

    def ways_to(self, node: int) -> Iterator[tuple[int, str]]:
        """The nodes with a move to this one, each with the move: first those that were played."""
        yield from self.entries[node]
        for move, later in self.exits[node].items():
            if back := self._way_back(node, move):
                yield later, back

    def reached_from(self, node: int) -> Iterator[int]:
        """The nodes to which this one has a move, whether it was played or not."""
        yield from self.exits[node].values()
        yield from (
            earlier for earlier, move in self.entries[node] if self._way_back(earlier, move)
        )

    def _way_back(self, node: int, played: str) -> str | None:
        """The legal move that exactly reverses one played from the node, if there is one."""
        move, before = engine.parse_move(played), self.positions[node]
        after = self.positions[self.exits[node][played]]
        back = move._replace(source=move.target, target=move.source)
        if engine.refusal(after, back) or _identity(engine.play(after, back)) != _identity(before):
            return None
        return str(back)

    def _take(self, step: str) -> None:
        if step == RESTART:
            del self._path[1:], self.line[:]
        elif step != UNDO:
            move = str(engine.parse_move(step))
            self._path.append(self._follow(self._path[-1], move))
            self.line.append(move)
        elif self.line:
            del self._path[-1], self.line[-1]
        else:
            raise engine.IllegalMoveError("nothing_to_undo")

    def _follow(self, node: int, move: str) -> int:
        if move not in self.exits[node]:
            position = engine.play(self.positions[node], move)
            reached = self._nodes.setdefault(_identity(position), len(self.positions))
            if reached == len(self.positions):
                self.positions.append(position)
                self.exits.append({})
                self.entries.append([])
            self.exits[node][move] = reached
            self.entries[reached].append((node, move))
        return self.exits[node][move]


def _identity(position: engine.Position) -> Hashable:
    """A position's key. Redeals count only where the number of passes is limited."""
    stock = position.variant.stock
    redeals = position.redeals if stock and stock.passes else 0
    return tuple(position.piles.values()), position.face_down, redeals

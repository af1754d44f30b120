"""The verdict on each position of a game, and the choice of which position to search next.

A position that leads to a winnable one is winnable, and all that a lost one leads to is lost. So
one search settles many positions, and a series of moves can be bisected. A move that
another move reverses counts in both directions.
"""

from collections import deque
from collections.abc import Iterator
from typing import Literal

from games import engine
from games.analysis.tree import GameTree

Verdict = Literal["won", "lost", "unknown"]


class Survey:
    def __init__(self, tree: GameTree) -> None:
        self.tree = tree
        self.verdicts: list[Verdict] = ["unknown"] * len(tree.positions)
        # For each winnable node that is not yet won, a move that keeps it winnable.
        self.keeping_moves: dict[int, str] = {}
        self._searched_seconds: dict[int, float] = {}
        for node, position in enumerate(tree.positions):
            if not tree.exits[node] and engine.is_won(position):
                self._spread_win(node)

    def learn(self, node: int, verdict: Verdict, seconds: float, first_move: str | None) -> None:
        """Records the result of a search that had at most `seconds`."""
        if verdict == "unknown":
            self._searched_seconds[node] = max(seconds, self._searched_seconds.get(node, 0))
        elif verdict == "lost":
            self._spread_loss(node)
        elif self.verdicts[node] == "unknown":
            assert first_move is not None
            self.keeping_moves[node] = first_move
            self._spread_win(node)

    def questions(self, seconds: float) -> Iterator[int]:
        """Yields the nodes to search for this long. Call `learn` before asking for the next."""
        for nodes in self.tree.advances():
            while (node := self._next_question(nodes, seconds)) is not None:
                yield node

    def skipped(self, seconds: float) -> Iterator[int]:
        """Yields the undecided nodes that `questions` passed over, the latest first.

        A search may find a win from a position although it failed from both neighbours.
        """
        for node in reversed(range(len(self.verdicts))):
            if self.verdicts[node] == "unknown" and self._searched_seconds.get(node, 0) < seconds:
                yield node

    def by_step(self) -> list[Verdict]:
        """The verdicts at the deal and after each step."""
        return [self.verdicts[node] for node in self.tree.visits]

    def mistakes(self) -> list[int]:
        """The steps, counted from 1, that went from a proved win to a proved loss."""
        verdicts = self.by_step()
        return [n for n in range(1, len(verdicts)) if verdicts[n - 1 : n + 1] == ["won", "lost"]]

    def _next_question(self, nodes: list[int], seconds: float) -> int | None:
        doubtful = [node for node in nodes if self.verdicts[node] == "unknown"]
        too_hard = [
            n for n, node in enumerate(doubtful) if self._searched_seconds.get(node, 0) >= seconds
        ]
        if too_hard:
            # Search inwards from both ends, and skip what lies between two searches that failed.
            doubtful = doubtful[: too_hard[0]] or doubtful[too_hard[-1] + 1 :]
        elif doubtful and doubtful[-1] == nodes[-1]:
            # Most series contain no mistake, and one search of the last position shows that.
            return nodes[-1]
        return doubtful[len(doubtful) // 2] if doubtful else None

    def _spread_win(self, node: int) -> None:
        self.verdicts[node] = "won"
        waiting = deque([node])
        while waiting:
            for earlier, move in self.tree.ways_to(waiting.popleft()):
                if self.verdicts[earlier] == "unknown":
                    self.verdicts[earlier], self.keeping_moves[earlier] = "won", move
                    waiting.append(earlier)

    def _spread_loss(self, node: int) -> None:
        waiting = [node]
        while waiting:
            if self.verdicts[node := waiting.pop()] == "unknown":
                self.verdicts[node] = "lost"
                waiting += self.tree.reached_from(node)

"""What is proved about each position of a game, and which one to ask the solver about next.

A position that leads to a winnable one is winnable, and all that a lost one leads to is lost. So
one answer settles many positions, and a series of moves can be bisected.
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
        # For each winnable node short of the win itself, a move that keeps it so.
        self.keeping_moves: dict[int, str] = {}
        self._searched_seconds: dict[int, float] = {}
        for node, position in enumerate(tree.positions):
            if not tree.exits[node] and engine.is_won(position):
                self._spread_win(node)

    def learn(self, node: int, verdict: Verdict, seconds: float, first_move: str | None) -> None:
        """Takes in what a search of at most `seconds` found."""
        if verdict == "unknown":
            self._searched_seconds[node] = seconds
        elif verdict == "lost":
            self._spread_loss(node)
        elif self.verdicts[node] == "unknown":
            assert first_move is not None
            self.keeping_moves[node] = first_move
            self._spread_win(node)

    def questions(self, seconds: float) -> Iterator[int]:
        """The nodes worth a search of this length. Each must be answered before the next."""
        for nodes in self.tree.advances():
            while (node := self._next_question(nodes, seconds)) is not None:
                yield node

    def by_step(self) -> list[Verdict]:
        """At the deal, and after each step."""
        return [self.verdicts[node] for node in self.tree.visits]

    def mistakes(self) -> list[int]:
        """The steps, counted from 1, that are proved to have thrown the win away."""
        verdicts = self.by_step()
        return [n for n in range(1, len(verdicts)) if verdicts[n - 1 : n + 1] == ["won", "lost"]]

    def _next_question(self, nodes: list[int], seconds: float) -> int | None:
        doubtful = [node for node in nodes if self.verdicts[node] == "unknown"]
        too_hard = [
            n for n, node in enumerate(doubtful) if self._searched_seconds.get(node, 0) >= seconds
        ]
        if too_hard:
            # Narrow the doubt from both its ends, and leave what lies between two failures.
            doubtful = doubtful[: too_hard[0]] or doubtful[too_hard[-1] + 1 :]
        elif doubtful and doubtful[-1] == nodes[-1]:
            # Most series lose nothing, which their last position alone shows.
            return nodes[-1]
        return doubtful[len(doubtful) // 2] if doubtful else None

    def _spread_win(self, node: int) -> None:
        self.verdicts[node] = "won"
        waiting = deque([node])
        while waiting:
            for earlier, move in self.tree.entries[waiting.popleft()]:
                if self.verdicts[earlier] == "unknown":
                    self.verdicts[earlier], self.keeping_moves[earlier] = "won", move
                    waiting.append(earlier)

    def _spread_loss(self, node: int) -> None:
        waiting = [node]
        while waiting:
            if self.verdicts[node := waiting.pop()] == "unknown":
                self.verdicts[node] = "lost"
                waiting += self.tree.exits[node].values()

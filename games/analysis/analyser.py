"""Runs the solver on a game's positions, within a time budget. It can pause and resume."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from games import solver
from games.analysis import luck
from games.analysis.tree import GameTree
from games.analysis.verdicts import Survey, Verdict
from games.solver.par import shorten

# The cost of setting a search up and replaying its win, which the solver does not report.
_OVERHEAD_SECONDS = 0.003
# Spare rounds and skipped positions stop at this share of the time, which leaves some for luck.
_SHARE_TO_SPARE = 0.5


@dataclass(frozen=True)
class Effort:
    """The limits of an analysis. `rounds` holds the seconds for a search in each round."""

    rounds: tuple[float, ...]
    total_seconds: float
    # Later mistakes get a better move, but not the whole win that follows it.
    winning_lines: int
    # So many of the first mistakes are tried for luck, as far as `total_seconds` allows.
    luck_trials: int = 0
    # Further rounds, for a game that has taken little of its time.
    spare_rounds: tuple[float, ...] = ()


class Notes(TypedDict):
    """The work done so far, as JSON that an analysis can resume from."""

    searches: list[tuple[int, Verdict, float, str | None]]
    lines: dict[str, list[str]]
    seconds: float
    trials: NotRequired[dict[str, luck.Trial]]


class Analyser:
    def __init__(
        self, tree: GameTree, effort: Effort, proof: list[str], notes: Notes | None = None
    ) -> None:
        """`proof` wins the deal, or is empty if no win is known."""
        self.survey = Survey(tree)
        self.notes = notes or Notes(searches=[], lines={}, seconds=0)
        self._effort = effort
        if proof:
            self.survey.learn(0, "won", 0, proof[0])
        for search in self.notes["searches"]:
            self.survey.learn(*search)

    def work(self) -> Iterator[None]:
        """Runs the searches, and yields after each so that the caller can pause."""
        effort, survey = self._effort, self.survey
        spare = effort.total_seconds * _SHARE_TO_SPARE
        yield from self._search_all(survey.questions, effort.rounds, effort.total_seconds)
        yield from self._search_all(survey.questions, effort.spare_rounds, spare)
        yield from self._search_all(survey.skipped, effort.rounds, spare)
        for node in self._turning_points():
            if str(node) not in self.notes["lines"]:
                self.notes["lines"][str(node)] = self._winning_line(node)
                yield
        yield from self._try_luck()

    def share_done(self) -> float:
        verdicts, turning_points = self.survey.verdicts, self._turning_points()
        decided = 1 - verdicts.count("unknown") / len(verdicts)
        searched = max(decided, min(1, self.notes["seconds"] / self._effort.total_seconds))
        return 0.8 * searched + 0.2 * len(self.notes["lines"]) / (len(turning_points) + 1)

    def winning_lines(self) -> dict[int, list[str]]:
        return {int(node): line for node, line in self.notes["lines"].items() if line}

    def unlucky_steps(self) -> set[int]:
        """The mistakes that only luck could have told from the better move."""
        trials = self.notes.get("trials", {})
        return {int(step) for step, trial in trials.items() if luck.was_luck(trial)}

    def _search_all(
        self, ask: Callable[[float], Iterator[int]], rounds: tuple[float, ...], until: float
    ) -> Iterator[None]:
        for seconds in rounds:
            for node in ask(seconds):
                if self.notes["seconds"] >= until:
                    return
                self._search(node, seconds)
                yield

    def _try_luck(self) -> Iterator[None]:
        tree, lines = self.survey.tree, self.winning_lines()
        for step in self.survey.mistakes()[: self._effort.luck_trials]:
            node, unseen = tree.visits[step - 1], tree.unseen(step - 1)
            if len(unseen) < 2:
                continue
            moves = tree.steps[step - 1], lines.get(node, [self.survey.keeping_moves[node]])[0]
            trial = self.notes.setdefault("trials", {}).setdefault(str(step), luck.new_trial())
            while not luck.is_over(trial) and self.notes["seconds"] < self._effort.total_seconds:
                self.notes["seconds"] += luck.try_shuffle(
                    trial, tree.positions[node], unseen, *moves
                )
                yield

    def _turning_points(self) -> list[int]:
        """The last winnable node before each mistake, and the one where the player gave up."""
        visits = self.survey.tree.visits
        given_up = [visits[-1]] if visits[-1] in self.survey.keeping_moves else []
        nodes = dict.fromkeys(given_up + [visits[step - 1] for step in self.survey.mistakes()])
        return list(nodes)[: self._effort.winning_lines]

    def _search(self, node: int, seconds: float) -> None:
        found = solver.solve(self.survey.tree.positions[node], seconds)
        search = (node, found.verdict, seconds, str(found.moves[0]) if found.moves else None)
        self.survey.learn(*search)
        self.notes["searches"].append(search)
        self.notes["seconds"] += found.cpu_ms / 1000 + _OVERHEAD_SECONDS

    def _winning_line(self, node: int) -> list[str]:
        """A win from the node. It is shortened, as a search's first move is often pointless."""
        position = self.survey.tree.positions[node]
        found = solver.solve(position, self._effort.rounds[-1])
        return [str(move) for move in shorten(position, found.moves)] if found.moves else []

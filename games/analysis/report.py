"""Builds the parts of a player's report from a `Survey`. It states only what was proved."""

import heapq
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import TypedDict

from games.analysis.verdicts import Survey, Verdict
from games.engine.history import RESTART, UNDO

_THINKS = 5
_LEAST_THINK_MS = 2000


class Stretch(TypedDict):
    first: int
    last: int
    verdict: Verdict


class Mistake(TypedDict):
    step: int
    number: int
    move: str
    better: str
    line: list[str]
    regained_at: int | None


class Think(TypedDict):
    at: int
    ms: int


def stretches(survey: Survey) -> list[Stretch]:
    """Groups positions by verdict. Position 0 is the deal, and position n follows step n."""
    found, first = [], 0
    for verdict, positions in groupby(survey.by_step()):
        last = first + len(list(positions)) - 1
        found.append(Stretch(first=first, last=last, verdict=verdict))
        first = last + 1
    return found


def mistakes(survey: Survey, winning_lines: Mapping[int, list[str]]) -> list[Mistake]:
    tree, verdicts = survey.tree, survey.by_step()
    found = []
    for step in survey.mistakes():
        node = tree.visits[step - 1]
        line = winning_lines.get(node, [])
        later = range(step, len(verdicts))
        mistake = Mistake(
            step=step,
            number=tree.lengths[step],
            move=tree.steps[step - 1],
            better=line[0] if line else survey.keeping_moves[node],
            line=line,
            regained_at=next((n for n in later if verdicts[n] == "won"), None),
        )
        found.append(mistake)
    return found


def time_spent(survey: Survey, times: Sequence[int], ms: int) -> dict[str, object]:
    """The time by verdict, and the longest pauses. `times` is the clock at each step."""
    thinks = [after - before for before, after in pairwise([0, *times, max([ms, *times])])]
    by_verdict = dict.fromkeys(["won", "lost", "unknown"], 0)
    for verdict, think in zip(survey.by_step(), thinks, strict=True):
        by_verdict[verdict] += think
    longest = heapq.nlargest(_THINKS, range(len(thinks)), key=thinks.__getitem__)
    return by_verdict | {
        "thinks": [Think(at=at, ms=thinks[at]) for at in longest if thinks[at] >= _LEAST_THINK_MS]
    }


def moves_made(survey: Survey) -> dict[str, int]:
    steps, kept = survey.tree.steps, len(survey.tree.line)
    made = sum(step not in (UNDO, RESTART) for step in steps)
    return {"moves": kept, "taken_back": made - kept}

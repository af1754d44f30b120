"""Lays out a run's move times as bars, for `chart.html` to draw."""

import math
import statistics
from collections import Counter, defaultdict
from typing import Any

from games.runs import fair_play
from games.runs.pace import TimedStep

HEIGHT = 180
_MOST_BARS = 400
_SHORTEST_MS, _LONGEST_MS = 10, 100_000
_GRID = {100: "0.1 s", 1000: "1 s", 10_000: "10 s", _LONGEST_MS: "100 s"}
_KINDS = {
    "chosen": "Chosen",
    "safe": "Safe foundation move",
    "repeat": "Redo or further stock turn",
    "undo": "Undo",
}


def chart(steps: list[TimedStep]) -> dict[str, Any]:
    """In a long run, a bar stands for several steps and shows the slowest."""
    each = math.ceil(len(steps) / _MOST_BARS)
    paths: dict[str, str] = defaultdict(str)
    for bar, first in enumerate(range(0, len(steps), each)):
        step = max(steps[first : first + each], key=lambda step: step.wait_ms)
        paths[step.kind] += f"M{bar}.5 {HEIGHT}V{min(_y(step.wait_ms), HEIGHT - 3)}"
    counts = Counter[str](step.kind for step in steps)
    waits = [step.wait_ms for step in steps if step.kind == "chosen"]
    return {
        "height": HEIGHT,
        "bars": math.ceil(len(steps) / each),
        "steps_a_bar": each,
        "series": [
            {"kind": kind, "title": title, "count": counts[kind], "path": paths[kind]}
            for kind, title in _KINDS.items()
            if counts[kind]
        ],
        "grid": [{"y": _y(ms), "label": label} for ms, label in _GRID.items()],
        "limit_y": _y(fair_play.SHORTEST_MOVE_MS),
        "limit": fair_play.MOST_MOVES_A_SECOND,
        "moves_a_second": fair_play.moves_a_second(steps),
        "median_seconds": statistics.median(waits or [0]) / 1000,
        "longest_seconds": max(step.wait_ms for step in steps) / 1000,
    }


def _y(ms: int) -> int:
    """A bar's height, on a logarithmic scale, as waits can differ a thousandfold."""
    clamped = min(max(ms, _SHORTEST_MS), _LONGEST_MS)
    return round(HEIGHT * (1 - math.log(clamped / _SHORTEST_MS, _LONGEST_MS / _SHORTEST_MS)))

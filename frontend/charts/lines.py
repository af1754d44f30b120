"""Lays out a line chart. Coordinates are percentages, so that it fits any box."""

import datetime
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Dot:
    date: datetime.date
    value: int
    x: str
    y: str


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    # The value and height of each grid line.
    levels: list[tuple[int, str]]

    @property
    def latest(self) -> Dot:
        return self.dots[-1]

    @property
    def segments(self) -> list[tuple[Dot, Dot]]:
        return list(pairwise(self.dots))


def line_chart(values: list[tuple[int, datetime.date, int]], levels: range) -> Chart:
    """Takes each value with its place along the line, in any unit, and its date."""
    first, span = values[0][0], values[-1][0] - values[0][0]

    def height(value: int) -> str:
        return f"{100 * (levels[-1] - value) / (levels[-1] - levels[0]):.3g}%"

    dots = [
        Dot(date, value, f"{(place - first) / span if span else 0.5:.2%}", height(value))
        for place, date, value in values
    ]
    return Chart(dots, [(level, height(level)) for level in levels])

"""Lays out the chart of percentiles. Coordinates are percentages, so that it fits any box."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean

from leaderboards.profiles.history import Mark


@dataclass(frozen=True)
class Dot:
    date: datetime.date
    percentile: int
    x: str
    y: str


@dataclass(frozen=True)
class Chart:
    days: list[Dot]

    @property
    def latest(self) -> Dot:
        return self.days[-1]

    @property
    def segments(self) -> list[tuple[Dot, Dot]]:
        return list(pairwise(self.days))

    @property
    def levels(self) -> list[tuple[int, str]]:
        return [(level, f"{100 - level}%") for level in range(0, 101, 25)]


def percentile_chart(marks: list[Mark]) -> Chart | None:
    by_day = defaultdict(list)
    for mark in marks:
        by_day[mark.date].append(mark.percentile)
    if not by_day:
        return None
    first, span = min(by_day), max(by_day) - min(by_day)
    dots = []
    for day in sorted(by_day):
        percentile = round(mean(by_day[day]))
        across = (day - first) / span if span else 0.5
        dots.append(Dot(day, percentile, f"{across:.2%}", f"{100 - percentile}%"))
    return Chart(dots)

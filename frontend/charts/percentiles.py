"""Lays out the chart of percentiles, with a dot for each day."""

from collections import defaultdict
from statistics import mean

from frontend.charts.lines import Chart, line_chart
from leaderboards.profiles.history import Mark


def percentile_chart(marks: list[Mark]) -> Chart | None:
    by_day = defaultdict(list)
    for mark in marks:
        if mark.total > 1:
            by_day[mark.date].append(mark.percentile)
    if len(by_day) < 2:
        return None
    values = [(day.toordinal(), day, round(mean(by_day[day]))) for day in sorted(by_day)]
    return line_chart(values, range(0, 101, 25))

"""Lays out the chart of a rating. Duels are spaced evenly, since one evening may hold most."""

from frontend.charts.lines import Chart, line_chart
from games.common import days
from games.ratings.history import Point

_STEPS = 25, 50, 100, 200, 500
_MOST_STEPS = 4


def rating_chart(points: list[Point]) -> Chart | None:
    if not points:
        return None
    low, high = min(point.rating for point in points), max(point.rating for point in points)
    step = next((step for step in _STEPS if high - low <= step * _MOST_STEPS), _STEPS[-1])
    levels = range(low // step * step, (high // step + 1) * step + 1, step)
    values = [(n, days.day_of(point.at), point.rating) for n, point in enumerate(points)]
    return line_chart(values, levels)

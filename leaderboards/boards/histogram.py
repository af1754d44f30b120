"""How a day's times are spread."""

from collections import Counter
from datetime import date
from itertools import accumulate

from pydantic import BaseModel, Field

from leaderboards.boards import buckets
from leaderboards.leagues import leagues
from leaderboards.models import Among, League, Ordering, Tally

_MOST_BARS = 24
_WIDTHS_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200)
# The slowest few have often left the clock running for hours, and would squeeze all the others.
_SHARE_ON_THE_SCALE = 0.95
_OUTLIER_TIMES_MEDIAN = 5


class TimeBar(BaseModel):
    from_ms: int
    to_ms: int | None = Field(description="Not included. Null for the bar of all slower times.")
    count: int

    def holds(self, ms: int) -> bool:
        return self.from_ms <= ms and (self.to_ms is None or ms < self.to_ms)


def histogram(*, game: str, day: date, among: Among | League = Among.EVERYONE) -> list[TimeBar]:
    """Bars of one width from the fastest time on, with or without a hint."""
    counts = _count_by_second(game, day, among)
    if not counts:
        return []
    first = min(counts)
    usual = _OUTLIER_TIMES_MEDIAN * (_quantile(counts, 0.5) + 1)
    reach = min(_quantile(counts, _SHARE_ON_THE_SCALE), usual)
    last = max(second for second in counts if second <= reach)
    width = _width(first, last)
    start, end = first // width, last // width + 1
    in_bar: Counter[int] = Counter()
    for second, count in counts.items():
        in_bar[min(second // width, end)] += count
    ms = 1000 * width
    bars = [TimeBar(from_ms=n * ms, to_ms=(n + 1) * ms, count=in_bar[n]) for n in range(start, end)]
    if in_bar[end]:
        bars.append(TimeBar(from_ms=end * ms, to_ms=None, count=in_bar[end]))
    return bars


def _count_by_second(game: str, day: date, among: Among | League) -> Counter[int]:
    of_board = {"board__daily__game": game, "board__daily__date": day}
    if isinstance(among, League):
        slowest_first = leagues.results_of(among).filter(**of_board).order_by("-time_bucket")
        best = dict(slowest_first.values_list("player", "time_bucket"))
        return Counter(map(buckets.seconds_of, best.values()))
    counts: Counter[int] = Counter()
    tallies = Tally.objects.filter(**of_board, ordering=Ordering.TIME)
    for bucket, count in tallies.values_list("bucket", Among(among).value):
        counts[buckets.seconds_of(bucket)] += count
    return +counts


def _quantile(counts: Counter[int], share: float) -> int:
    seconds, enough = sorted(counts), share * counts.total()
    running = accumulate(counts[second] for second in seconds)
    return next(at for at, passed in zip(seconds, running, strict=True) if passed >= enough)


def _width(first: int, last: int) -> int:
    # Slow times are counted by the minute, which a bar must not split.
    narrowest = 60 if last >= buckets.FINE_SECONDS else 1
    fitting = (w for w in _WIDTHS_SECONDS if w >= narrowest and last // w - first // w < _MOST_BARS)
    return next(fitting, _WIDTHS_SECONDS[-1])

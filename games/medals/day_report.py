"""Sets a day's real times beside its medal times, for curators."""

from dataclasses import dataclass

from games.medals import awards, times
from games.medals.times import MEDALS, Medal
from games.models import Daily, Run


@dataclass(frozen=True)
class Row:
    medal: Medal
    ms: int
    earned: int
    # The share of the wins that were at least this fast.
    percent: int | None


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    wins: int
    slower: int
    best_ms: int | None
    median_ms: int | None


def of(daily: Daily) -> Report | None:
    """Counts the wins that began on the day and could earn a medal. None without medal times."""
    targets = times.of(daily)
    if targets is None:
        return None
    runs = daily.runs.filter(player__is_banned=False).exclude(timing=Run.Timing.ARCHIVE)
    haul = awards.added_up(awards.hauls(runs, by="daily").values())
    real = awards.eligible(runs).order_by("ms").values_list("ms", flat=True)
    wins, within, rows = real.count(), 0, []
    for medal in MEDALS:
        within += getattr(haul, medal)
        percent = round(100 * within / wins) if wins else None
        rows.append(Row(medal, getattr(targets, medal), getattr(haul, medal), percent))
    middle = [ms or 0 for ms in real[(wins - 1) // 2 : wins // 2 + 1]] if wins else []
    median = sum(middle) // len(middle) if middle else None
    return Report(rows, wins, wins - within, real.first(), median)

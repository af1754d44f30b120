"""Counts a daily's starts and wins, to compare with the grade that was predicted for it."""

from collections import defaultdict
from collections.abc import Collection
from statistics import mean
from typing import NamedTuple

from django.core.cache import caches
from django.db.models import Count, Q, Window
from django.db.models.functions import RowNumber

from games.common import days
from games.models import Daily, Run

# The figures of a past day with so many starts are slow to count, and hardly move.
MANY_STARTS, _KEPT_SECONDS = 200, 6 * 3600


class Turnout(NamedTuple):
    starts: int = 0
    wins: int = 0
    hinted: int = 0
    median_ms: int | None = None

    @property
    def win_percent(self) -> int | None:
        return round(100 * self.wins / self.starts) if self.starts else None


def of(dailies: Collection[Daily]) -> dict[int, Turnout]:
    """Counts, for each daily, the runs begun on its day, except withheld and banned ones."""
    kept, is_past = caches["memory"], {daily.pk: daily.date < days.today() for daily in dailies}
    known = {pk: found for pk in is_past if (found := kept.get(f"turnout:{pk}"))}
    counted = _count([daily for daily in dailies if daily.pk not in known])
    for pk, turnout in counted.items():
        if is_past[pk] and turnout.starts >= MANY_STARTS:
            kept.set(f"turnout:{pk}", turnout, _KEPT_SECONDS)
    return known | counted


def _count(dailies: Collection[Daily]) -> dict[int, Turnout]:
    on_its_day = Q(pk=None)
    for daily in dailies:
        on_its_day |= Q(daily=daily, started_at__lt=days.ends_at(daily.date))
    set_aside = Q(review__in=Run.WITHHELD) | Q(player__is_banned=True)
    begun = Run.objects.filter(on_its_day, daily__in=dailies).exclude(set_aside)
    won = Q(status=Run.Status.WON)
    counts = begun.values_list("daily").annotate(
        starts=Count("pk"), wins=Count("pk", won), hinted=Count("pk", Q(assisted=True))
    )
    # The middle time, or the middle two.
    middle = (
        begun.filter(won)
        .annotate(
            lead=2 * Window(RowNumber(), partition_by="daily", order_by="ms")
            - Window(Count("pk"), partition_by="daily")
        )
        .filter(lead__range=(0, 2))
    )
    times = defaultdict(list)
    for pk, ms in middle.values_list("daily", "ms"):
        times[pk].append(ms or 0)
    return {daily.pk: Turnout() for daily in dailies} | {
        daily: Turnout(starts, wins, hinted, round(mean(times[daily])) if times[daily] else None)
        for daily, starts, wins, hinted in counts
    }


def on_any_day(daily: Daily) -> dict[str, int]:
    """Its `starts` and `wins`, also from the archive."""
    begun = daily.runs.filter(started_at__isnull=False, is_spare=False, player__is_banned=False)
    won = Q(status=Run.Status.WON) & ~Q(review__in=Run.WITHHELD)
    return begun.aggregate(starts=Count("pk"), wins=Count("pk", won))

"""How a day went, to set beside the grade that was predicted for it."""

from collections import defaultdict
from collections.abc import Collection
from statistics import mean
from typing import NamedTuple

from django.db.models import Count, F, Q, Window
from django.db.models.functions import RowNumber, TruncDate

from games.models import Daily, Run


class Turnout(NamedTuple):
    starts: int = 0
    wins: int = 0
    hinted: int = 0
    median_ms: int | None = None

    @property
    def win_percent(self) -> int | None:
        return round(100 * self.wins / self.starts) if self.starts else None


def of(dailies: Collection[Daily]) -> dict[int, Turnout]:
    """By daily. Counts the runs begun on the day itself, except those that fair play set aside."""
    begun = (
        Run.objects.filter(daily__in=dailies, player__is_banned=False)
        .exclude(review__in=[Run.Review.HELD, Run.Review.HIDDEN])
        .alias(day=TruncDate("started_at"))
        .filter(day=F("daily__date"))
    )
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
    for daily, ms in middle.values_list("daily", "ms"):
        times[daily].append(ms or 0)
    return {daily.pk: Turnout() for daily in dailies} | {
        daily: Turnout(starts, wins, hinted, round(mean(times[daily])) if times[daily] else None)
        for daily, starts, wins, hinted in counts
    }

"""What a win earns. It is worked out from the run, so it follows merges and rulings by itself."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, Literal

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When
from pydantic import BaseModel, Field

from games.engine.history import RESTART, UNDO
from games.medals.times import MEDALS, Medal
from games.models import Run
from games.runs import ranking

Feat = Literal["under_par", "no_undo", "personal_best"]

_TIMES = {medal: f"daily__deal__medal_times__{medal}" for medal in MEDALS}
_MEDAL = Case(*(When(ms__lte=F(column), then=Value(medal)) for medal, column in _TIMES.items()))


class Award(BaseModel):
    medal: Medal | None = Field(description="Null if slower than bronze, or with no times yet.")
    next_medal: Medal | None = Field(description="The nearest medal that it missed.")
    missed_by: int | None = Field(description="How many ms too slow it was for `next_medal`.")
    marks: list[Feat]


class Haul(BaseModel):
    """How many there are of each medal."""

    gold: int = 0
    silver: int = 0
    bronze: int = 0

    @property
    def total(self) -> int:
        return self.gold + self.silver + self.bronze


def eligible(runs: QuerySet[Run]) -> QuerySet[Run]:
    """The wins that are measured against the medal times. They need no board to be on."""
    return ranking.ranked(runs.filter(assisted=False), despite=("archive", "late", "banned"))


def of(run_ids: Collection[int]) -> dict[int, Award]:
    """The awards of those runs that are eligible, in one query."""
    as_fast_before = Run.objects.filter(
        player=OuterRef("player"),
        daily__game=OuterRef("daily__game"),
        finished_at__lt=OuterRef("finished_at"),
        ms__lte=OuterRef("ms"),
        status=Run.Status.WON,
        assisted=False,
        is_spare=False,
    ).exclude(Q(timing=Run.Timing.ARCHIVE) | Q(review__in=Run.WITHHELD))
    rows = eligible(Run.objects.filter(pk__in=run_ids)).values(
        "pk",
        "ms",
        **{medal: F(column) for medal, column in _TIMES.items()},
        under_par=Q(moves__lt=F("daily__deal__par")),
        no_undo=~Q(log__contains=f":{UNDO} ") & ~Q(log__contains=f":{RESTART} "),
        personal_best=~Q(timing=Run.Timing.ARCHIVE) & ~Exists(as_fast_before),
    )
    return {row["pk"]: _award(row) for row in rows}


def _award(row: Mapping[str, Any]) -> Award:
    timed = [medal for medal in MEDALS if row[medal] is not None]
    missed = [medal for medal in timed if row["ms"] > row[medal]]
    feats: tuple[Feat, ...] = "under_par", "no_undo", "personal_best"
    return Award(
        medal=next((medal for medal in timed if medal not in missed), None),
        next_medal=missed[-1] if missed else None,
        missed_by=row["ms"] - row[missed[-1]] if missed else None,
        marks=[feat for feat in feats if row[feat]],
    )


def hauls(runs: QuerySet[Run], by: str) -> dict[Any, Haul]:
    """Counts the runs' medals, for each value of the column `by` that has any."""
    counted: dict[Any, Counter[str]] = {}
    groups = eligible(runs).annotate(medal=_MEDAL).values_list(by, "medal")
    for key, medal, count in groups.annotate(count=Count("pk")).order_by():
        if medal:
            counted.setdefault(key, Counter())[medal] = count
    return {key: Haul(**counts) for key, counts in counted.items()}


def added_up(parts: Collection[Haul]) -> Haul:
    return Haul(**{medal: sum(getattr(part, medal) for part in parts) for medal in MEDALS})

"""Work that must happen at a time, such as the end of a race.

Each piece is a row in the database. Every web process looks for due rows, so the work waits for
neither the task queue nor the solver. A job must be quick, and safe to run twice.
"""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import DatabaseError, connection
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from games.models.due import DueWork

log = logging.getLogger(__name__)

# If a job fails, or its process dies, another attempt begins after this long.
RETRY_AFTER = timedelta(seconds=30)
_AT_ONCE = 100

_jobs: dict[str, "Job"] = {}


@dataclass(frozen=True)
class Job:
    """Make one at the top of a module that the feature's `receivers` import.

    `name` is stored in the rows, so it must never change. Work that is later than `late_limit` is
    dropped. With None, it is done however late.
    """

    name: str
    run: Callable[[int], object]
    late_limit: timedelta | None

    def __post_init__(self) -> None:
        _jobs[self.name] = self

    def schedule(self, subject: int, at: datetime) -> None:
        """Has `run(subject)` called at that time, instead of at any time given before."""
        self.schedule_each({subject: at})

    def schedule_each(self, times: Mapping[int, datetime]) -> None:
        DueWork.objects.bulk_create(
            [DueWork(job=self.name, subject=subject, due_at=at) for subject, at in times.items()],
            update_conflicts=True,
            unique_fields=["job", "subject"],
            update_fields=["due_at", "claimed_until"],
        )

    def cancel(self, subject: int) -> None:
        DueWork.objects.filter(job=self.name, subject=subject).delete()


def run_due() -> None:
    """Runs what is due and unclaimed, the oldest first."""
    if not is_any_due(DueWork):
        return
    for work in _unclaimed().filter(job__in=_jobs).order_by("due_at")[:_AT_ONCE]:
        job, now = _jobs[work.job], timezone.now()
        # Of several processes, only one changes the row.
        if not _unclaimed().filter(pk=work.pk).update(claimed_until=now + RETRY_AFTER):
            continue
        try:
            if job.late_limit is not None and now - work.due_at > job.late_limit:
                log.warning("%s was due at %s, and is dropped as too late", work, work.due_at)
            else:
                job.run(work.subject)
        except Exception as error:
            log.error("%s failed: %s", work, error, exc_info=not isinstance(error, DatabaseError))
        else:
            # A row that was scheduled again in the meantime has lost the claim, and stays.
            DueWork.objects.filter(pk=work.pk, claimed_until=now + RETRY_AFTER).delete()


def is_any_due(model: type[Model]) -> bool:
    """Whether a row's `due_at` has come. In SQL, which costs a quarter, as it is asked so often."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {model._meta.db_table} WHERE due_at <= %s LIMIT 1", [now])
        return cursor.fetchone() is not None


def _unclaimed() -> QuerySet[DueWork]:
    now = timezone.now()
    return DueWork.objects.filter(
        Q(claimed_until=None) | Q(claimed_until__lte=now), due_at__lte=now
    )

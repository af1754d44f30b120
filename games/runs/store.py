"""Appends steps to runs' logs.

A write names the `seq` that it follows, and does nothing if the run has another by now. So a resent
move is harmless, and of two tabs only one succeeds, whichever servers they are on.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.history import RESTART, UNDO
from games.models import Run
from games.models.run import Step, write_steps


@dataclass(frozen=True, slots=True)
class Ending:
    status: Run.Status
    ms: int
    moves: int
    finish: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Append:
    run_id: int
    after_seq: int
    steps: Sequence[Step]
    ending: Ending | None = None


# The batch is one JSON value, as parsing four placeholders a move would be much slower.
_BATCH = {
    "sqlite": "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),"
    " json_extract(value, '$[2]'), json_extract(value, '$[3]') FROM json_each(%s)",
    "postgresql": "SELECT (value ->> 0)::bigint, (value ->> 1)::int, (value ->> 2)::int,"
    " value ->> 3 FROM jsonb_array_elements(%s)",
}
# The limit tells the planner how few the rows are, so that it looks each one up.
_APPEND = """
    WITH batch (run_id, after_seq, added, steps) AS ({batch} LIMIT %s)
    UPDATE games_run SET seq = seq + batch.added, log = log || batch.steps
    FROM batch
    WHERE id = batch.run_id AND seq = batch.after_seq AND status = 'playing'
    RETURNING id
"""


def append_all(appends: Sequence[Append]) -> set[int]:
    """Stores the steps of many different runs in one statement. Returns the runs that took them."""
    rows = [(one.run_id, one.after_seq, len(one.steps), write_steps(one.steps)) for one in appends]
    statement = _APPEND.format(batch=_BATCH[connection.vendor])
    with connection.cursor() as cursor:
        cursor.execute(statement, [json.dumps(rows), len(rows)])
        return {run_id for (run_id,) in cursor.fetchall()}


def runs() -> QuerySet[Run]:
    """For reading one. Joining every kind of contest costs more than two further queries."""
    return Run.objects.select_related("daily__deal")


def load(key: str) -> Run | None:
    return runs().filter(key=key).first()


def start(run: Run, *others: Run) -> None:
    """Starts the clocks that are not yet running."""
    waiting = {each.pk: each for each in (run, *others) if each.started_at is None}
    if not waiting:
        return
    rows, now = Run.objects.filter(pk__in=waiting), timezone.now()
    is_first = rows.filter(started_at=None).update(started_at=now) == len(waiting)
    stored = {} if is_first else dict(rows.values_list("pk", "started_at"))  # another tab's
    for each in waiting.values():
        each.started_at = stored.get(each.pk, now)


def mark_assisted(run_id: int) -> bool:
    """Marks the run as having had a hint. Returns False if it is already over."""
    return bool(Run.objects.filter(pk=run_id, status=Run.Status.PLAYING).update(assisted=True))


def final_line(run: Run) -> list[Step]:
    """The moves in force when the run ended, each with its time."""
    line: list[Step] = []
    for step in run.steps():
        if step.text == RESTART:
            line.clear()
        elif step.text == UNDO:
            line.pop()
        else:
            line.append(step)
    return line + [Step(run.ms or 0, move) for move in run.finish.split()]

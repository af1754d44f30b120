"""Stores steps on the end of runs' logs.

A write names the `seq` it follows and does nothing if the run has moved on. That makes resends
harmless and settles two tabs, on one server or two.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import connection, transaction

from games.models import Run
from games.models.run import Step, write_steps
from games.services import fair_play, ranking, runs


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


_ENDING_FIELDS = [
    *("status", "ms", "moves", "finish", "finished_at", "timing"),
    *("review", "signs", "line_digest"),
]
# The batch is one JSON value: reading four placeholders a move would cost more than judging it.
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


def append_and_end(append: Append) -> bool:
    """Stores a run's last steps, its ending and its rank, all or nothing."""
    run = _ended(append)  # before the transaction, which on SQLite holds up every other write
    if run is None:
        return False
    with transaction.atomic():
        if not append_all([append]):
            return False
        run.save(update_fields=_ENDING_FIELDS)
        if run.status == Run.Status.WON and run.timing == Run.Timing.ON_TIME:
            ranking.current().record(run)
    return True


def _ended(append: Append) -> Run | None:
    """The run as it will be stored, or None if it has moved on."""
    waiting = Run.objects.filter(pk=append.run_id, seq=append.after_seq, status=Run.Status.PLAYING)
    run, ending = waiting.select_related("daily__deal", "race__deal").first(), append.ending
    if run is None:
        return None
    assert ending is not None and run.started_at is not None
    run.log += write_steps(append.steps)
    run.seq += len(append.steps)
    run.status, run.ms, run.moves = ending.status, ending.ms, ending.moves
    run.finish = " ".join(ending.finish)
    run.finished_at = run.started_at + timedelta(milliseconds=ending.ms)
    if run.daily:
        run.timing = runs.timing(
            daily=run.daily, started_at=run.started_at, finished_at=run.finished_at
        )
    if run.status == Run.Status.WON:
        fair_play.assess(run)
    return run

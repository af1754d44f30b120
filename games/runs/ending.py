"""Ends runs. Every run ends in `append_and_end`, which announces it with two signals."""

from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from django.db import transaction

from games.common.signals import run_ended, run_ending
from games.models import Run
from games.models.run import write_steps
from games.runs import contest, fair_play, store, verifying
from games.runs.referee import Referee
from games.runs.store import Append, append_all

Reason = Literal["won", "gave_up", "timed_out", "merged"]

_ENDING_FIELDS = [
    *("status", "ms", "moves", "finish", "finished_at", "timing"),
    *("review", "signs", "line_digest", "is_believable"),
]
# Saved only for a copy, so that a hint which is given at the last moment keeps its mark.
_COPY_FIELDS = ["assisted", "is_copied", "copy_evidence"]


def give_up(run_id: int, at: datetime, reason: Reason = "gave_up") -> Run | None:
    """Ends a run as its own socket would. Returns it as it was, unless it was over."""
    playing = store.runs().filter(pk=run_id, status=Run.Status.PLAYING)
    while run := playing.first():
        referee = Referee(run)
        referee.give_up(at.timestamp())
        append = referee.take_unsaved()
        assert append is not None
        if append_and_end(append, reason):
            return run
    return None


def append_and_end(append: Append, reason: Reason | None = None) -> bool:
    """Stores a run's last steps, its ending and its rank, all or nothing."""
    run = _ended(append)  # before the transaction, which on SQLite holds up every other write
    if run is None:
        return False
    reason = reason or ("won" if run.status == Run.Status.WON else "gave_up")
    with transaction.atomic():
        if not append_all([append]):
            return False
        run.save(update_fields=_ENDING_FIELDS + (_COPY_FIELDS if run.is_copied else []))
        run_ending.send(Run, run=run, reason=reason)
        transaction.on_commit(partial(run_ended.send_robust, Run, run=run, reason=reason))
    return True


def _ended(append: Append) -> Run | None:
    """The run as it will be stored, or None if it has moved on."""
    waiting = store.runs().filter(pk=append.run_id, seq=append.after_seq, status=Run.Status.PLAYING)
    run, ending = waiting.first(), append.ending
    if run is None:
        return None
    assert ending is not None and run.started_at is not None
    run.log += write_steps(append.steps)
    run.seq += len(append.steps)
    run.status, run.ms, run.moves = ending.status, ending.ms, ending.moves
    run.finish = " ".join(ending.finish)
    run.finished_at = run.started_at + timedelta(milliseconds=ending.ms)
    run.timing = contest.of(run.contest).timing(run.started_at, run.finished_at)
    if run.status == Run.Status.WON:
        fair_play.assess(run)
        run.is_believable = run.timing == Run.Timing.ON_TIME and verifying.is_believable(run)
    return run

"""Queues the analysis of a game, and queues it again if it stalls while someone is waiting."""

from datetime import timedelta
from typing import Any, Literal

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts import limits
from games.common import queue
from games.models import FreeGame, Run
from games.models.analysis import Analysis

Status = Literal["working", "unanswered", "done"]

# A job with no progress for this long has lost its task or its worker, and is queued again.
_PATIENCE = timedelta(seconds=3)
_TASKS_BEFORE_SAYING_SO = 3
_TASK_KEPT_SECONDS = 60


def ask(*, game: Run | FreeGame, asker: int | str) -> Analysis:
    """The game's one analysis. Only beginning a new one counts against the asker's rate."""
    if not _stored(game).exists():
        limits.spend("analyses", asker)
        Analysis.objects.get_or_create(**_owner(game))
    return _kept_going(_stored(game).get())


def get(game: Run | FreeGame) -> Analysis | None:
    analysis = _stored(game).first()
    return analysis and _kept_going(analysis)


def status_of(analysis: Analysis) -> Status:
    if analysis.report is not None:
        return "done"
    return "unanswered" if analysis.unanswered >= _TASKS_BEFORE_SAYING_SO else "working"


def queue_turn(analysis_id: int, turn: int) -> None:
    queue.send(
        "games.tasks.analyse", analysis_id, turn, queue=queue.HINTS, expires=_TASK_KEPT_SECONDS
    )


def _owner(game: Run | FreeGame) -> dict[str, Any]:
    return {"run" if isinstance(game, Run) else "free_game": game}


def _stored(game: Run | FreeGame) -> QuerySet[Analysis]:
    return Analysis.objects.filter(**_owner(game)).defer("notes")


def _kept_going(analysis: Analysis) -> Analysis:
    now = timezone.now()
    is_still = analysis.queued_at is None or analysis.queued_at < now - _PATIENCE
    if analysis.report is None and is_still:
        # The conditional update makes sure that only one of the waiting requests sends the task.
        untouched = Q(pk=analysis.pk, turn=analysis.turn, queued_at=analysis.queued_at)
        if Analysis.objects.filter(untouched).update(queued_at=now, unanswered=F("unanswered") + 1):
            analysis.unanswered += 1
            queue_turn(analysis.pk, analysis.turn)
    return analysis

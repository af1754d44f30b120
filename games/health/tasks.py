"""The clean-up task, and the hooks through which workers and beat report their health."""

import logging
from typing import Any

from celery import shared_task, signals
from django.conf import settings
from django.db import close_old_connections

from games.common import queue
from games.common.signals import cleaning_up
from games.health import heartbeats
from games.models.health import FailedTask, Heartbeat

log = logging.getLogger(__name__)


@shared_task(name="games.tasks.clean_up")
def clean_up() -> None:
    """Runs every receiver of `cleaning_up`. If one fails, the others run and the task fails."""
    failures = []
    for job, outcome in cleaning_up.send_robust(None):
        if isinstance(outcome, Exception):
            failures.append(outcome)
        elif outcome:
            log.info("Clean-up, %s: %d removed", job.__name__, outcome)
    if failures:
        raise ExceptionGroup(f"Clean-up failed: {failures[0]!r}", failures)


@shared_task(name="games.tasks.ping")
def ping() -> None:
    """Does nothing. Every task ends with a heartbeat, so this gets one from an idle worker."""


@signals.worker_ready.connect
def _start_worker(sender: Any, **kwargs: Any) -> None:
    queues = sender.app.amqp.queues.consume_from
    if settings.CELERY_TASK_DEFAULT_QUEUE in queues:
        heartbeats.start_as(Heartbeat.Process.WORKER)
    if queue.HINTS in queues:
        heartbeats.start_as(Heartbeat.Process.HINTS)


@signals.task_postrun.connect
def _beat_after_a_task(**kwargs: Any) -> None:
    heartbeats.beat_if_due()


@signals.beat_init.connect
def _start_beat(**kwargs: Any) -> None:
    heartbeats.start_as(Heartbeat.Process.BEAT)
    signals.after_task_publish.connect(_beat_after_sending)


def _beat_after_sending(**kwargs: Any) -> None:
    close_old_connections()  # Celery does this for a worker, but not for beat
    heartbeats.beat_if_due()


@signals.task_failure.connect
def _note_failure(sender: Any, exception: BaseException, **kwargs: Any) -> None:
    # Only the first line: a database error goes on to quote its row, which may hold a deck.
    error = f"{type(exception).__name__}: {exception}".splitlines()[0].replace("\0", "")
    FailedTask.objects.create(task=sender.name[:100], error=error[:300])

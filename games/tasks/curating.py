"""Curators' orders, and what the workers and beat report about themselves."""

from typing import Any

from celery import shared_task, signals
from django.conf import settings
from django.db import close_old_connections

from games.models.health import FailedTask, Pulse
from games.services import errands, order_work, pulses

_ROUND_SECONDS = 20


@shared_task(name="games.tasks.work_on_orders")
def work_on_orders() -> None:
    """Starts at once on a new order. The rounds of supply carry it on."""
    order_work.work(seconds=_ROUND_SECONDS)


@shared_task(name="games.tasks.ping")
def ping() -> None:
    """Like any task, it ends in a pulse."""


@signals.worker_ready.connect
def _adopt_worker(sender: Any, **kwargs: Any) -> None:
    queues = sender.app.amqp.queues.consume_from
    if settings.CELERY_TASK_DEFAULT_QUEUE in queues:
        pulses.adopt(Pulse.Process.WORKER)
    if errands.QUEUE in queues:
        pulses.adopt(Pulse.Process.HINTS)


@signals.task_postrun.connect
def _pulse_after_a_task(**kwargs: Any) -> None:
    pulses.keep()


@signals.beat_init.connect
def _adopt_beat(**kwargs: Any) -> None:
    pulses.adopt(Pulse.Process.BEAT)
    signals.after_task_publish.connect(_pulse_after_sending)


def _pulse_after_sending(**kwargs: Any) -> None:
    close_old_connections()  # Celery does this for a worker, but not for beat
    pulses.keep()


@signals.task_failure.connect
def _note_failure(sender: Any, exception: BaseException, **kwargs: Any) -> None:
    # Only the first line: a database error goes on to quote its row, which may hold a deck.
    error = f"{type(exception).__name__}: {exception}".splitlines()[0].replace("\0", "")
    FailedTask.objects.create(task=sender.name[:100], error=error[:300])

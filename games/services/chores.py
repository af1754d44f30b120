"""Wakes a worker for something that the database already holds."""

import logging

from celery import current_app
from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)

_EXPIRES_SECONDS = 60


def send(task: str, queue: str | None = None) -> None:
    """A lost message costs only time, so a queue that is down is no error."""
    try:
        current_app.send_task(task, queue=queue, expires=_EXPIRES_SECONDS, retry=False)
    except OperationalError as error:
        log.warning("Could not queue %s: %r", task, error)

"""How the workers and beat show that they are alive."""

import logging
import time

from django.db import DatabaseError
from django.utils import timezone

from games.models.health import Heartbeat

log = logging.getLogger(__name__)

_EVERY_SECONDS = 15.0

# What this process is, each with the moment that it next says so. Empty in a web process.
_due: dict[str, float] = {}


def start_as(process: str) -> None:
    _due[process] = 0
    beat_if_due()


def beat_if_due() -> None:
    """Cheap enough to call after every piece of work."""
    for process, due in _due.items():
        if time.monotonic() < due:
            continue
        _due[process] = time.monotonic() + _EVERY_SECONDS
        try:
            record(process)
        except DatabaseError as error:
            log.warning("Could not note that the %s process is alive: %s", process, error)


def record(process: str) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(process=process, seen_at=timezone.now())],
        update_conflicts=True,
        unique_fields=["process"],
        update_fields=["seen_at"],
    )

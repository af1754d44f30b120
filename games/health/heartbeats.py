"""Records that a worker or beat is alive: in the database, and in `KABALE_PULSE_FILE` if set."""

import logging
import time
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from games.models.health import Heartbeat

log = logging.getLogger(__name__)

_EVERY_SECONDS = 15.0

# The roles of this process, each with the time of its next heartbeat. Empty in a web process.
_due: dict[str, float] = {}


def start_as(process: str) -> None:
    _due[process] = 0
    beat_if_due()


def beat_if_due() -> None:
    """Records a heartbeat at most every 15 s, so it can be called after every piece of work."""
    for process, due in _due.items():
        if time.monotonic() < due:
            continue
        _due[process] = time.monotonic() + _EVERY_SECONDS
        if settings.HEARTBEAT_FILE:
            Path(settings.HEARTBEAT_FILE).touch()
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

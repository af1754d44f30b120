"""Lets a container's health check see that a Celery process, which has no port, is at work."""

from pathlib import Path
from typing import Any

from celery.signals import after_task_publish, heartbeat_sent, task_prerun

from config import environment


def keep_pulse() -> None:
    """Touches KABALE_PULSE_FILE while a worker or beat is running and can reach the queue."""
    if environment.text("KABALE_PULSE_FILE"):
        # An idle worker's heartbeat, a busy worker's next task, and beat's every round.
        for signal in (heartbeat_sent, task_prerun, after_task_publish):
            signal.connect(_touch)


def _touch(**kwargs: Any) -> None:
    Path(environment.text("KABALE_PULSE_FILE")).touch()

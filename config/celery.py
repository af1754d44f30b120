"""The Celery application and beat's timetable."""

import os
from typing import Any

from celery import Celery
from celery.signals import beat_init
from kombu.exceptions import OperationalError

from accounts.breaker import Breaker
from config import features

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

SUPPLY_ROUND_SECONDS = 30
CLEAN_UP_SECONDS = 15 * 60
BACKUP_CHECK_SECONDS = 5 * 60


class _Celery(Celery):
    _breaker = Breaker(OperationalError)

    def send_task(self, *args: Any, **kwargs: Any) -> Any:
        """Raises `OperationalError` if the queue is away, silent or full."""
        with self._breaker.attempt():
            try:
                return super().send_task(*args, **kwargs)
            except OSError as error:
                raise OperationalError(str(error)) from error


app = _Celery("kabale", include=[*features.names("tasks"), "config.operations.backups.tasks"])
app.set_default()  # for every thread of the web process
app.config_from_object("django.conf:settings", namespace="CELERY")
# Every task is safe to repeat, so beat keeps no file that a kill could damage.
app.conf.beat_scheduler = "celery.beat:Scheduler"
app.conf.beat_schedule = {
    "supply": {
        "task": "games.tasks.keep_supplied",
        "schedule": SUPPLY_ROUND_SECONDS,
        "kwargs": {"seconds": SUPPLY_ROUND_SECONDS},
        # Rounds do not pile up while the worker is busy or down.
        "options": {"expires": SUPPLY_ROUND_SECONDS},
    },
    "imports": {
        "task": "games.tasks.resume_imports",
        "schedule": SUPPLY_ROUND_SECONDS,
        "options": {"expires": SUPPLY_ROUND_SECONDS},
    },
    "clean-up": {
        "task": "games.tasks.clean_up",
        "schedule": CLEAN_UP_SECONDS,
        "options": {"expires": CLEAN_UP_SECONDS},
    },
    "backup": {
        "task": "config.tasks.back_up_if_due",
        "schedule": BACKUP_CHECK_SECONDS,
        "options": {"expires": BACKUP_CHECK_SECONDS},
    },
}


@beat_init.connect
def _start_without_waiting(sender: Any, **kwargs: Any) -> None:
    """Beat would wait a whole period first, and a new site has no deal until then."""
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)

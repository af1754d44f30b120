"""Starts a backup when one is due, in a process of its own, so that the worker's deals go on."""

from celery import shared_task

from config.operations.supervisor import Errand
from games.health import backups

_backup = Errand("backup", "--scheduled")


@shared_task(name="config.tasks.back_up_if_due")
def back_up_if_due() -> None:
    if not _backup.is_running() and backups.claim():
        _backup.start()

"""Celery's entry points."""

from celery import shared_task

from games.services.supply import supply


@shared_task
def keep_supplied(seconds: float) -> None:
    supply(seconds=seconds)

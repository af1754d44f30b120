import logging

from celery import shared_task

from games.services import hints, rooms, upkeep

log = logging.getLogger(__name__)

_JOBS = (
    hints.forget_old,
    rooms.forget_old,
    upkeep.forget_expired_sessions,
    upkeep.forget_expired_transfer_codes,
    upkeep.forget_expired_cache_entries,
    upkeep.forget_abandoned_guests,
)


@shared_task(name="games.tasks.clean_up")
def clean_up() -> None:
    """A job that fails keeps no other from its turn, and still shows as a failed task."""
    failures = []
    for job in _JOBS:
        try:
            if removed := job():
                log.info("Clean-up, %s: %d removed", job.__name__, removed)
        except Exception as error:
            failures.append(error)
    if failures:
        raise ExceptionGroup(f"Clean-up failed: {failures[0]!r}", failures)

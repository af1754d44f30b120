"""The threads that each web process runs beside its requests.

They are here and not in the worker, because the worker may be busy, or be what is down.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache

from django.db import DatabaseError, close_old_connections

from accounts.guests.merging import finish_merges
from games.common import due
from games.health import alerts
from games.reminders import keys, sending, starts
from games.site_details import shown
from leaderboards.boards import results
from leaderboards.seasons import scoring

log = logging.getLogger(__name__)


def start() -> None:
    # Before the first page. In a thread, as Django allows no query where an event loop runs.
    first = threading.Thread(target=_attempt, args=[shown.refresh_details])
    first.start()
    first.join()
    _repeat("site-details", shown.REFRESH_SECONDS, shown.refresh_details)
    _repeat("health", 60, alerts.check_site, results.catch_up, finish_merges)
    _repeat("scores", 5, scoring.catch_up)


@cache
def start_due_work() -> None:
    """Call it once the process serves. It has its own thread, so slow mail cannot delay it."""
    _repeat("due-work", 1, due.run_due)
    _repeat("reminders", 1, cache(keys.site_key), sending.Sender().send_reminders)
    _repeat("start-reminders", 5, starts.send_start_reminders)


def _repeat(name: str, seconds: float, *jobs: Callable[[], object]) -> None:
    def loop() -> None:
        while True:
            time.sleep(seconds)
            for job in jobs:
                _attempt(job)

    threading.Thread(target=loop, name=name, daemon=True).start()


def _attempt(job: Callable[[], object]) -> None:
    try:
        job()
    except Exception as error:
        is_bug = not isinstance(error, DatabaseError)
        # The name is in the message, as each message is logged once a minute at most.
        log.error(f"{job.__name__} failed: %s", error, exc_info=is_bug)
    finally:
        close_old_connections()

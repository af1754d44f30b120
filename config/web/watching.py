"""Has each web process check the site's health, as the worker may be what is down.

It also ends the long changes that a stopped process left half done.
"""

import logging
import threading
import time

from django.db import DatabaseError, connection

from accounts.merging import finish_merges
from games.services import watchman
from leaderboards import results

log = logging.getLogger(__name__)

_ROUND_SECONDS = 60


def start() -> None:
    threading.Thread(target=_keep_watch, name="watchman", daemon=True).start()


def _keep_watch() -> None:
    while True:
        time.sleep(_ROUND_SECONDS)
        for job in (watchman.watch, results.catch_up, finish_merges):
            try:
                job()
            except Exception as error:
                is_surprise = not isinstance(error, DatabaseError)
                log.error("The round's %s failed: %s", job.__name__, error, exc_info=is_surprise)
            finally:
                connection.close()

"""Has each web process check the site's health, as the worker may be what is down."""

import logging
import threading
import time

from django.db import DatabaseError, connection

from games.services import watchman

log = logging.getLogger(__name__)

_ROUND_SECONDS = 60


def start() -> None:
    threading.Thread(target=_keep_watch, name="watchman", daemon=True).start()


def _keep_watch() -> None:
    while True:
        time.sleep(_ROUND_SECONDS)
        try:
            watchman.watch()
        except Exception as error:
            is_surprise = not isinstance(error, DatabaseError)
            log.error("The health check failed: %s", error, exc_info=is_surprise)
        finally:
            connection.close()

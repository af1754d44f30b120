"""Makes Django's log lines fit this site."""

import logging


def name_our_host_setting(record: logging.LogRecord) -> bool:
    """An unknown host name is a matter of settings, and needs no traceback."""
    record.msg = record.getMessage().replace("ALLOWED_HOSTS", "KABALE_HOSTS")
    record.args = record.exc_info = None
    return True

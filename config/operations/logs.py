"""Makes Django's log lines fit this site, and keeps secrets out of them."""

import logging
import re

from django.http import HttpRequest

from config.faults import is_outage

_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/]+@")
_DESCRIBED_PATH = re.compile(r"\b(uri=|path=)\S+")


def name_our_host_setting(record: logging.LogRecord) -> bool:
    """Logs an unknown host name with our own setting's name, and without a traceback."""
    record.msg = record.getMessage().replace("ALLOWED_HOSTS", "KABALE_HOSTS")
    record.args = record.exc_info = None
    return True


def hide_paths(record: logging.LogRecord) -> bool:
    """Removes paths, which can hold secrets, from Daphne's log lines."""
    record.msg, record.args = _DESCRIBED_PATH.sub(r"\1***", record.getMessage()), None
    return True


class OnceAMinute(logging.Filter):
    """Lets each kind of message through once a minute."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created < self._quiet_until.get(record.msg, 0):
            return False
        self._quiet_until[record.msg] = record.created + 60
        return True


def shorten_outages(record: logging.LogRecord) -> bool:
    """Replaces the traceback of a database outage with one line, as every request has it."""
    error = record.exc_info[1] if record.exc_info else None
    if is_outage(error):
        cause = str(error).partition("\n")[0]
        record.msg = f"{record.getMessage()} (the database is unavailable: {cause})"
        record.args = record.exc_info = record.exc_text = None
    return True


def route_of(request: HttpRequest) -> str | None:
    """The pattern that a request matched, such as `/api/v1/runs/<id>`."""
    match = request.resolver_match
    return f"/{match.route.lstrip('^')}" if match else None


class DiscreetFormatter(logging.Formatter):
    """Names a request by its route, since a path can hold an invitation or a password reset."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            route = route_of(request) or "(no route)"
            if request.path not in (route, "/", "/healthz"):
                line = line.replace(request.path, route)
        return _URL_PASSWORD.sub(r"\1***@", line)

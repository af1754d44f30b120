"""Makes Django's log lines fit this site, and keeps secrets out of them."""

import logging
import re

from django.http import HttpRequest

_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/]+@")


def name_our_host_setting(record: logging.LogRecord) -> bool:
    """An unknown host name is a matter of settings, and needs no traceback."""
    record.msg = record.getMessage().replace("ALLOWED_HOSTS", "KABALE_HOSTS")
    record.args = record.exc_info = None
    return True


def route_of(request: HttpRequest) -> str | None:
    """The pattern that a request matched, such as `/api/v1/runs/<id>`."""
    return f"/{request.resolver_match.route}" if request.resolver_match else None


class DiscreetFormatter(logging.Formatter):
    """Names a request by its route, since a path can hold an invitation or a password reset."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            route = route_of(request) or "(no route)"
            if route != request.path != "/":
                line = line.replace(request.path, route)
        return _URL_PASSWORD.sub(r"\1***@", line)

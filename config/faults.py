"""Answers a failed request: with 503 if the database is unavailable, and 500 for a bug."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from accounts.site_name import site_name

# Connections, resources, a statement past its deadline, and a server that is stopping or starting.
_POSTGRESQL_OUTAGES = ("08", "53", "57")
_SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")


def is_outage(error: BaseException | None) -> bool:
    cause = error.__cause__ if isinstance(error, OperationalError) else None
    # `sqlstate` is None if psycopg never reached the server.
    state = getattr(cause, "sqlstate", "")
    code = state or getattr(cause, "sqlite_errorname", "")
    return state is None or code.startswith(_POSTGRESQL_OUTAGES + _SQLITE_OUTAGES)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. It must not ask who the visitor is, which needs the database."""
    if is_outage(sys.exception()):
        status, headers = 503, {"Retry-After": "5"}
        detail = _("The site cannot answer just now. Try again in a moment.")
    else:
        status, headers = 500, {}
        detail = _("Something went wrong on our side.")
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        response = JsonResponse({"detail": detail}, status=status, headers=headers)
    else:
        page = render_to_string("fault.html", {"detail": detail, "site_name": site_name()})
        response = HttpResponse(page, status=status, headers=headers)
    add_never_cache_headers(response)
    return response

"""Counts and times every request."""

import logging
import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from config.guards.bodies import View
from config.operations.logs import route_of
from games.common import metrics

log = logging.getLogger(__name__)

# A hint may wait 2.6 s for the solver.
_SLOW_SECONDS = 5


def measure(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        return _count(request, get_response(request), started)

    return middleware


def _count(request: HttpRequest, response: HttpResponse, started: float) -> HttpResponse:
    seconds = time.perf_counter() - started
    # Routes and not paths, of which a visitor could make up any number.
    is_static = request.path.startswith(settings.STATIC_URL)
    route = route_of(request) or ("static" if is_static else "other")
    metrics.responses.labels(route, response.status_code).inc()
    metrics.response_seconds.labels(route).observe(seconds)
    if seconds > _SLOW_SECONDS:
        log.warning("A request for %s took %.1f s", route, seconds)
    return response

"""Times every request, and serves Prometheus' figures to whoever has the token."""

import logging
import time
from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.decorators import sync_and_async_middleware
from prometheus_client import REGISTRY, disable_created_metrics
from prometheus_client.exposition import CONTENT_TYPE_LATEST, generate_latest

from config.health import HealthCollector
from config.logs import route_of
from games import metrics

log = logging.getLogger(__name__)

PATH = "/metrics"
# A hint may wait 2.6 s for the solver.
_SLOW_SECONDS = 5

disable_created_metrics()  # type: ignore[no-untyped-call]


@sync_and_async_middleware
def measure(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """It comes first, as Prometheus asks each process by its bare address, over plain HTTP."""

    def blocking(request: HttpRequest) -> HttpResponse:
        if _is_scrape(request):
            return _figures(request)
        started = time.perf_counter()
        return _count(request, get_response(request), started)

    async def awaiting(request: HttpRequest) -> HttpResponse:
        if _is_scrape(request):
            return await sync_to_async(_figures)(request)
        started = time.perf_counter()
        return _count(request, await get_response(request), started)

    return awaiting if iscoroutinefunction(get_response) else blocking


def _is_scrape(request: HttpRequest) -> bool:
    return request.path == PATH and bool(settings.METRICS_TOKEN)


def _figures(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = generate_latest(REGISTRY) + generate_latest(HealthCollector())
    return HttpResponse(text, CONTENT_TYPE_LATEST, headers={"Cache-Control": "no-store"})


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

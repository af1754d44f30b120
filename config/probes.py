"""`/healthz` and `/metrics`, which tell other programs how this process and the site are doing."""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import REGISTRY, disable_created_metrics
from prometheus_client.exposition import CONTENT_TYPE_LATEST, generate_latest

from config.bodies import View
from config.health import HealthCollector
from games.services import health, pulses

_NOT_STORED = {"Cache-Control": "no-store"}
_FULL_DISK_BYTES = 1_000_000
_WEB = "web"

disable_created_metrics()  # type: ignore[no-untyped-call]


def answer_probes(get_response: View) -> View:
    """It comes first, as those programs ask each process by its bare address, over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return _health()
        if request.path == "/metrics" and settings.METRICS_TOKEN:
            return _figures(request)
        return get_response(request)

    return middleware


def _health() -> HttpResponse:
    fault = _storage_fault()
    status = 503 if fault else 200
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status, headers=_NOT_STORED)


def _storage_fault() -> str | None:
    """Why a move could not be stored now. A database that is full or read-only still answers."""
    # A small write can fit in SQLite's log when the disk has no room for anything else.
    if settings.EMBEDDED_DATABASE and health.free_disk_bytes() < _FULL_DISK_BYTES:
        return "disk full"
    try:
        pulses.note(_WEB)
    except DatabaseError:
        return "database unavailable"
    return None


def _figures(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = generate_latest(REGISTRY) + generate_latest(HealthCollector())
    return HttpResponse(text, CONTENT_TYPE_LATEST, headers=_NOT_STORED)

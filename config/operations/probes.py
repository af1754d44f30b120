"""`/healthz` and `/metrics`, which tell other programs how this process and the site are doing."""

import time

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import REGISTRY, disable_created_metrics
from prometheus_client.exposition import CONTENT_TYPE_LATEST, generate_latest

from config.guards.bodies import View
from config.operations.health_metrics import HealthCollector
from games.health import heartbeats
from games.health import status as health
from games.models.health import Heartbeat

_NOT_STORED = {"Cache-Control": "no-store"}
_FULL_DISK_BYTES = 1_000_000
_WEB = "web"
# Anyone may ask, and on SQLite every write makes moves wait.
_WRITE_EVERY_SECONDS = 1

disable_created_metrics()  # type: ignore[no-untyped-call]


def answer_probes(get_response: View) -> View:
    """It is the first middleware, as probes ask each process by IP address, over plain HTTP."""
    storage = _StorageProbe()

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return _health(storage.fault())
        if request.path == "/metrics" and settings.METRICS_TOKEN:
            return _figures(request)
        return get_response(request)

    return middleware


def _health(fault: str | None) -> HttpResponse:
    status = 503 if fault else 200
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status, headers=_NOT_STORED)


class _StorageProbe:
    _write_at = 0.0

    def fault(self) -> str | None:
        """Why a move could not be stored now. It writes, as a full database can still be read."""
        # A small write can fit in SQLite's log when the disk has no room for anything else.
        if settings.EMBEDDED_DATABASE and health.free_disk_bytes() < _FULL_DISK_BYTES:
            return "disk full"
        try:
            if time.monotonic() < self._write_at:
                Heartbeat.objects.exists()
            else:
                heartbeats.record(_WEB)
                self._write_at = time.monotonic() + _WRITE_EVERY_SECONDS
        except DatabaseError:
            return "database unavailable"
        return None


def _figures(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = generate_latest(REGISTRY) + generate_latest(HealthCollector())
    return HttpResponse(text, CONTENT_TYPE_LATEST, headers=_NOT_STORED)

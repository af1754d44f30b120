"""Tells a proxy or a container runtime whether this process can serve."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.models import Daily


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Daily.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")

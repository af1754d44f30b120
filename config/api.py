"""Joins the apps' routes into one documented API."""

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI

import accounts.api
import games.api
import leaderboards.api
from games.engine import LineError

api = NinjaAPI(title="Kabale", version="1", docs_url=None, urls_namespace="api")
for app in (games, leaderboards, accounts):
    api.add_router("", app.api.router)


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Exception) -> HttpResponse:
    """Ninja would drop the reason."""
    return api.create_response(request, {"detail": str(error)}, status=404)


@api.exception_handler(RequestDataTooBig)
def _too_big(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": "The request is too large."}, status=413)


@api.exception_handler(LineError)
def _illegal_line(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return _not_found(request, Http404("There is no such route; see /api/v1/openapi.json."))

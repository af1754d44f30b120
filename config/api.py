"""Joins the features' routes into one documented API."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

import accounts.api
from accounts.limits import LimitError
from accounts.security import CodedError
from config import features
from config.openapi import DescribedAPI
from games.engine import LineError

api = DescribedAPI(title="Kabale", version="1", docs_url=None, urls_namespace="api")
for module in (*features.load("api"), accounts.api):
    api.add_router("", module.router)


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Exception) -> HttpResponse:
    """Ninja would drop the reason."""
    return api.create_response(request, {"detail": str(error)}, status=404)


@api.exception_handler(CodedError)
def _coded(request: HttpRequest, error: Any) -> HttpResponse:
    answer = {"detail": str(error), "code": error.code}
    return api.create_response(request, answer, status=error.status_code)


@api.exception_handler(LimitError)
def _too_many(request: HttpRequest, error: Any) -> HttpResponse:
    response = api.create_response(request, {"detail": str(error)}, status=429)
    response["Retry-After"] = error.wait_seconds
    return response


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": error.messages[0]}, status=400)


@api.exception_handler(LineError)
def _illegal_line(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return _not_found(request, Http404("There is no such route; see /api/v1/openapi.json."))

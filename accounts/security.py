"""The router that every feature's API uses, with its CSRF check and its errors."""

from collections.abc import Callable
from typing import Any

import ninja
from django.conf import settings
from django.http import HttpRequest
from django.views.decorators.cache import never_cache
from ninja import Schema
from ninja.decorators import decorate_view
from ninja.errors import HttpError
from ninja.security import APIKeyCookie

_HOW_TO_PASS = (
    "The CSRF check failed. Send the csrftoken cookie, its value as X-CSRFToken and, over HTTPS, "
    "the site's own address as Origin."
)


class Problem(Schema):
    detail: str


class CodedError(HttpError):
    """A refusal whose answer also has a `code`, for a client that does more than show it."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, message)
        self.code = code


class AnyoneWithCsrfToken(APIKeyCookie):
    """The session cookie, if there is one. Send the `csrftoken` cookie back as `X-CSRFToken`."""

    param_name = settings.SESSION_COOKIE_NAME

    def _get_key(self, request: HttpRequest) -> str | None:
        try:
            return super()._get_key(request)
        except HttpError:
            code = "csrf" if settings.CSRF_COOKIE_NAME in request.COOKIES else "cookies"
            raise CodedError(403, code, _HOW_TO_PASS) from None

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return True


class Router(ninja.Router):  # noqa: TID251
    """Requires the CSRF token for every route that writes, and lets no answer be cached."""

    def add_api_operation(
        self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any
    ) -> None:
        if methods == ["GET"]:
            decorate_view(never_cache)(view_func)
        else:
            options["auth"] = AnyoneWithCsrfToken()
        super().add_api_operation(path, methods, view_func, **options)

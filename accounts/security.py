"""What the API's writing routes have in common."""

from django.conf import settings
from django.http import HttpRequest
from ninja import Schema
from ninja.security import APIKeyCookie


class Problem(Schema):
    detail: str


class AnyoneWithCsrfToken(APIKeyCookie):
    """The session cookie, if there is one. Send the `csrftoken` cookie back as `X-CSRFToken`."""

    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return True

"""A cookie that lists the sessions of a browser's guests while someone else is signed in."""

from importlib import import_module

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

COOKIE = "set_aside"
_CHANGED = "kabale.set_aside"
_MOST = 20


def open_session(key: str | None = None) -> SessionBase:
    session: SessionBase = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return session


def keys(request: HttpRequest) -> list[str]:
    """The latest first."""
    return [key for key in cookie_value(request).split(".") if key.isalnum()][:_MOST]


def add(request: HttpRequest, session: SessionBase) -> None:
    session.save()
    request.META[_CHANGED] = ".".join([str(session.session_key), *keys(request)])


def remove(request: HttpRequest, key: str) -> None:
    request.META[_CHANGED] = ".".join(other for other in keys(request) if other != key)


def has_grown(request: HttpRequest) -> bool:
    """Whether this request has set a guest aside."""
    return any(key not in request.COOKIES.get(COOKIE, "") for key in keys(request))


def cookie_value(request: HttpRequest) -> str:
    return str(request.META.get(_CHANGED, request.COOKIES.get(COOKIE, "")))

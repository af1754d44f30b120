"""Finds the player's language, for a sentence that goes out by the API or on a socket.

A page names its own language. A program may send only the language cookie or `Accept-Language`.
"""

from collections.abc import Iterable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation


def of_request(request: HttpRequest) -> str:
    return known(request.headers.get("X-Language")) or translation.get_language_from_request(
        request
    )


def of_handshake(headers: Iterable[tuple[bytes, bytes]]) -> str:
    sent = dict(headers)
    cookies = parse_cookie(sent.get(b"cookie", b"").decode("latin-1"))
    chosen = cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
    return _preferred(sent.get(b"x-language", b""), chosen, sent.get(b"accept-language", b""))


@lru_cache(maxsize=256)
def _preferred(named: bytes, chosen: str, accepted: bytes) -> str:
    request = HttpRequest()
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: chosen} if chosen else {}
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    request.META["HTTP_X_LANGUAGE"] = named.decode("latin-1")
    return of_request(request)


def known(code: str | None) -> str | None:
    """The site's language for a code such as `sv` or `da-DK`, if it has one."""
    return translation.get_language_from_path(f"/{code}/") if code else None

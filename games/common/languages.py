"""Finds the player's language, for a sentence that goes out by the API or on a socket.

A page names its own language. A program may send only the language cookie or `Accept-Language`.
"""

from collections.abc import Iterable

from django.http import HttpRequest, parse_cookie
from django.utils import translation


def of_request(request: HttpRequest) -> str:
    return known(request.headers.get("X-Language")) or translation.get_language_from_request(
        request
    )


def of_handshake(headers: Iterable[tuple[bytes, bytes]]) -> str:
    sent = {name: value.decode("latin-1") for name, value in headers}
    request = HttpRequest()
    request.COOKIES = parse_cookie(sent.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = sent.get(b"accept-language", "")
    request.META["HTTP_X_LANGUAGE"] = sent.get(b"x-language", "")
    return of_request(request)


def known(code: str | None) -> str | None:
    """The site's language for a code such as `sv` or `da-DK`, if it has one."""
    return translation.get_language_from_path(f"/{code}/") if code else None

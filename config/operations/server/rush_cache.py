"""In a rush, gives visitors without a session a page that was drawn for another within a second.

Views ask for this with `games.common.rush.same_for_strangers`.
"""

import re
import secrets
import time
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpResponseBase, parse_cookie

from accounts import tags
from accounts.guests import set_aside, visitor_cookie
from config.operations.server.response_cache import Answer, answer_of
from games.common import days, languages, metrics, rush

KEPT_SECONDS = 1
_MOST_ANSWERS = 500
_PERSONAL_COOKIES = {
    settings.SESSION_COOKIE_NAME,
    CookieStorage.cookie_name,
    set_aside.COOKIE,
    tags.COOKIE,
    tags.MERGED_COOKIE,
}
# Each visitor needs these two, with random values of their own.
_OWN_COOKIES = (
    (settings.CSRF_COOKIE_NAME, "[A-Za-z0-9]{32}", settings.CSRF_COOKIE_AGE),
    (visitor_cookie.COOKIE, "[0-9a-f]{32}", settings.SESSION_COOKIE_AGE),
)
_ATTRIBUTES = f"Path=/; SameSite=Lax{'; Secure' if settings.SESSION_COOKIE_SECURE else ''}"
_VARYING = b"host", b"x-forwarded-proto", b"x-player", b"x-language", b"x-offline-copy"
_GZIP = re.compile(rb"\bgzip\b")

_answers: dict[tuple[object, ...], tuple[float, Answer]] = {}


class Stranger:
    """A request from a browser that has no session."""

    def __init__(self, scope: dict[str, Any], cookies: dict[str, str]) -> None:
        headers = dict(scope["headers"])
        self.cookies = cookies
        self.key = (
            *(scope["path"], scope["query_string"], scope.get("root_path", ""), days.today()),
            *map(headers.get, _VARYING),
            bool(_GZIP.search(headers.get(b"accept-encoding", b""))),
            languages.of_handshake(scope["headers"]),
        )


def stranger_in(scope: dict[str, Any]) -> Stranger | None:
    """None unless the request may be answered from this cache."""
    if scope["method"] != "GET" or not rush.is_on():
        return None
    cookies = cookies_in(scope)
    return Stranger(scope, cookies) if _PERSONAL_COOKIES.isdisjoint(cookies) else None


def cookies_in(scope: dict[str, Any]) -> dict[str, str]:
    sent = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    return parse_cookie(sent.decode("latin-1"))


def find(stranger: Stranger | None) -> Answer | None:
    if stranger is None:
        return None
    drawn_at, answer = _answers.get(stranger.key, (0, None))
    if answer is None or time.monotonic() > drawn_at + KEPT_SECONDS:
        return None
    metrics.responses.labels(answer.route, 200).inc()
    cookies = [
        (b"Set-Cookie", f"{name}={secrets.token_hex(16)}; Max-Age={age}; {_ATTRIBUTES}".encode())
        for name, form, age in _OWN_COOKIES
        if not re.fullmatch(form, stranger.cookies.get(name, ""))
    ]
    return answer._replace(headers=answer.headers + cookies)


def offer(stranger: Stranger, response: HttpResponseBase, drawn_at: float) -> None:
    is_shared = getattr(response, "is_same_for_strangers", False)
    if is_shared and (answer := answer_of(response, "shared")):
        if len(_answers) >= _MOST_ANSWERS:
            _answers.clear()
        _answers[stranger.key] = drawn_at, answer

"""Makes a form or a writing request that is sent twice act once. The repeat gets the first answer.

A request is a repeat if it has the same ticket, address and content. The API's ticket is the
`Idempotency-Key` header. A form's is its CSRF token, which Django masks anew for every page drawn.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.cookies import SimpleCookie
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.players import id_in
from config.guards.refusals import SAFE_METHODS, form_field, refuse

View = Callable[[HttpRequest], HttpResponse]

_UNDER_WAY = "under way"
# How long a request counts as under way, in case its process dies, and how long its answer is kept.
_CLAIM_SECONDS, _KEPT_SECONDS = 120, 600
WAIT_SECONDS, _POLL_SECONDS = 8, 0.1


class _Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes
    # The admin's success message, as a browser drops the first response when it sends the second.
    message_cookie: str
    # A new session, as the response to a transfer code is the only way to reach its guest.
    session_key: str | None


def answer_repeats(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        key = _key_of(request)
        if key is None:
            return get_response(request)
        deadline = time.monotonic() + WAIT_SECONDS
        while time.monotonic() < deadline:
            known = cache.get(key)
            if isinstance(known, _Answer):
                return _replay(request, known)
            if known is None and cache.add(key, _UNDER_WAY, _CLAIM_SECONDS):
                return _act(get_response, request, key)
            time.sleep(_POLL_SECONDS)
        detail = _("That was sent twice, and the first is still being worked on. Wait a moment.")
        return refuse(request, 409, "under_way", detail)

    return middleware


def _act(get_response: View, request: HttpRequest, key: str) -> HttpResponse:
    account = request.session.get(SESSION_KEY)
    response = get_response(request)
    # Not cached: a form shown again, which changed nothing, and a sign-in, which needs its cookies.
    has_acted = response.status_code // 100 == (2 if "Idempotency-Key" in request.headers else 3)
    with suppress(DatabaseError):
        if has_acted and not response.streaming and request.session.get(SESSION_KEY) == account:
            cache.set(key, _answer_in(request, response), _KEPT_SECONDS)
        else:
            cache.delete(key)
    return response


def _answer_in(request: HttpRequest, response: HttpResponse) -> _Answer:
    headers = {name: response[name] for name in ("Content-Type", "Location") if name in response}
    cookie = response.cookies.get(CookieStorage.cookie_name)
    message = cookie.OutputString() if cookie else ""
    is_new = request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    session_key = request.session.session_key if is_new else None
    return _Answer(response.status_code, headers, response.content, message, session_key)


def _replay(request: HttpRequest, answer: _Answer) -> HttpResponse:
    if answer.session_key and not id_in(request.session):
        request.session = type(request.session)(answer.session_key)
        request.session.modified = bool(id_in(request.session))
    response = HttpResponse(answer.body, status=answer.status, headers=answer.headers)
    response.cookies = SimpleCookie(answer.message_cookie)
    add_never_cache_headers(response)
    return response


def _key_of(request: HttpRequest) -> str | None:
    if request.method in SAFE_METHODS:
        return None
    token = form_field(request, "csrfmiddlewaretoken")
    ticket = (
        request.headers.get("Idempotency-Key")
        or form_field(request, "ticket")
        or (token if len(token) == CSRF_TOKEN_LENGTH else "")
    )
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not ticket or not browser:
        return None
    # Keyed, as the content may be a password.
    heading = json.dumps([browser, ticket, request.method, request.get_full_path()])
    digest = salted_hmac("repeats", heading, algorithm="sha256")
    for part in _content(request):
        digest.update(part)
    return f"repeat:{digest.hexdigest()}"


def _content(request: HttpRequest) -> Iterator[bytes]:
    if request.content_type != "multipart/form-data":
        yield request.body
        return
    # The body itself has a new boundary each time.
    yield json.dumps(list(request.POST.lists())).encode()
    for _name, uploads in request.FILES.lists():
        for upload in uploads:
            yield from upload.chunks()
            upload.seek(0)

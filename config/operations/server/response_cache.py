"""Caches in memory the responses that change only with the release or the site's details.

A browser's first visit asks for about a hundred: the static files, and the pages for offline use.
"""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpResponse, HttpResponseBase

from games.common import metrics
from games.site_details.shown import details

# The request headers that are part of the cache key, and those that bypass the cache.
_VARYING = {b"host", b"x-forwarded-proto", b"accept-encoding"}
_CONDITIONAL = {b"range", b"if-none-match", b"if-modified-since"}
# Far more than browsers need, but a client could vary those headers without end.
_MOST_BYTES = 32 * 1024 * 1024

Key = tuple[str, str, tuple[tuple[bytes, bytes], ...]]


class Answer(NamedTuple):
    route: str
    headers: list[tuple[bytes, bytes]]
    body: bytes


class ResponseCache:
    def __init__(self) -> None:
        self._answers: dict[Key, Answer] = {}
        self._bytes = 0

    def find(self, key: Key) -> Answer | None:
        if answer := self._answers.get(key):
            metrics.responses.labels(answer.route, 200).inc()
        return answer

    def offer(self, key: Key, response: HttpResponseBase) -> None:
        """Caches a hashed file, or a page marked `is_same_for_everyone`, without its cookies."""
        is_file = "immutable" in response.get("Cache-Control", "")
        is_lasting = is_file or getattr(response, "is_same_for_everyone", False)
        if is_lasting and (answer := answer_of(response, "static" if is_file else "copy")):
            if self._bytes > _MOST_BYTES:
                self._answers, self._bytes = {}, 0
            self._answers[key] = answer
            self._bytes += len(answer.body) + len(str(key))


_cache = ResponseCache()
find, offer = _cache.find, _cache.offer


def answer_of(response: HttpResponseBase, route: str) -> Answer | None:
    """A successful response, without its cookies. `route` is its label in the metrics."""
    if response.status_code != 200 or not isinstance(response, HttpResponse):
        return None
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    if "Content-Length" not in response:
        headers.append((b"Content-Length", b"%d" % len(response.content)))
    return Answer(route, headers, response.content)


def is_for_offline_use(scope: dict[str, Any]) -> bool:
    return any(name == b"x-offline-copy" for name, _ in scope["headers"])


def key_of(scope: dict[str, Any]) -> Key | None:
    """The request's cache key, or None if it cannot be cached."""
    if (
        scope["method"] != "GET"
        or scope["query_string"]
        or scope.get("root_path")
        or settings.DEBUG
    ):
        return None
    headers = dict(scope["headers"])
    is_copy = is_for_offline_use(scope) and b"cookie" not in headers
    if _CONDITIONAL & headers.keys() or not (is_copy or scope["path"].startswith("/static/")):
        return None
    varying = tuple((name, value) for name, value in scope["headers"] if name in _VARYING)
    return scope["path"], details().version if is_copy else "", varying

"""Runs Django's views on a fixed set of threads.

Django's own handler starts a thread and a database connection for every request in progress, and
changes threads several times in each. In a rush they starve each other and the sockets.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from inspect import iscoroutinefunction
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.urls import Resolver404, resolve

from config.operations.server import response_cache, rush_cache
from config.operations.server.response_cache import Answer
from games.common import rush, turns

Channel = Callable[..., Awaitable[Any]]

# More threads would only compete for the interpreter lock.
_THREADS = 4
# These hash passwords, send mail or read whole files, and must not hold up a game.
_SLOW_PATH = re.compile(r"/admin/|(/\w\w|/api/v1)?/(account|session|me/export|me/deletion)")
# For views that wait for a worker or a rival, and hold no connection meanwhile.
_WAITING_THREADS = 256
_LONGEST_QUEUE = 4000
# Downloads for offline use are refused in a rush, or if this many wait. The browser retries.
_LONGEST_OFFLINE_QUEUE = 64
# A new guest's start, and a round's, waits for its group's commit, so more may be under way.
_START_PATH = re.compile(r"/api/v1/(dailies/[^/]+|tournaments)/[^/]+/run")
_STARTS_THREADS = 24


class _Lane:
    def __init__(
        self, name: str, threads: int, at_once: int = 0, longest: int = _LONGEST_QUEUE
    ) -> None:
        self.executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.turns = asyncio.Semaphore(at_once or threads)
        self.length, self.longest = 0, longest


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        BaseHandler.__init__(self)
        self.load_middleware(is_async=False)
        self._quick = _Lane("request", _THREADS)
        self._slow = _Lane("slow-request", _THREADS)
        self._waiting = _Lane("waiting-request", _WAITING_THREADS, at_once=_THREADS)
        self._starts = _Lane("start", _STARTS_THREADS)
        self._offline = _Lane("offline-copy", 1, longest=_LONGEST_OFFLINE_QUEUE)
        # Its own thread, so that a busy process still passes its health check.
        self._probes = _Lane("probe", 1)

    async def __call__(self, scope: dict[str, Any], receive: Channel, send: Channel) -> None:  # type: ignore[override]
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            answer = await self._answer(scope, body, receive)
        if isinstance(answer, Answer):
            await send({"type": "http.response.start", "status": 200, "headers": answer.headers})
            await send({"type": "http.response.body", "body": answer.body})
        elif answer is not None:
            await self.send_response(answer, send)

    async def _answer(
        self, scope: dict[str, Any], body: IO[bytes], receive: Channel
    ) -> Answer | HttpResponseBase | None:
        """None if the client has disconnected."""
        key = response_cache.key_of(scope)
        if answer := key and response_cache.find(key):
            return answer
        lane = self._lane_for(scope)
        if lane not in (self._offline, self._probes) and not key:
            rush.note_arrival(ahead=lane.length)
        stranger = rush_cache.stranger_in(scope)
        if answer := rush_cache.find(stranger):
            return answer
        if lane.length >= lane.longest or (lane is self._offline and rush.is_on()):
            return _too_busy()
        hang_up = asyncio.ensure_future(receive())
        lane.length += 1
        try:
            async with turns.take(lane.turns):
                if hang_up.done():
                    return None
                # A rush may have begun meanwhile, and one who was ahead may have had it drawn.
                stranger = stranger or rush_cache.stranger_in(scope)
                if answer := rush_cache.find(stranger):
                    return answer
                began = time.monotonic()
                respond = sync_to_async(
                    self._respond, thread_sensitive=False, executor=lane.executor
                )
                response = await respond(scope, body)
        finally:
            lane.length -= 1
            hang_up.cancel()
        if key:
            response_cache.offer(key, response)
        elif stranger:
            rush_cache.offer(stranger, response, began)
        return response

    def _lane_for(self, scope: dict[str, Any]) -> _Lane:
        path = scope["path"]
        if path == "/healthz":
            return self._probes
        if response_cache.is_for_offline_use(scope):
            return self._offline
        if _SLOW_PATH.match(path):
            return self._slow
        if _is_grouped_start(scope):
            return self._starts
        return self._waiting if _is_async_view(path) else self._quick

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        response = self.get_response(request) if request else response
        assert response is not None
        if response.streaming and "attachment" in response.get("Content-Disposition", ""):
            signals.request_finished.send(sender=type(self))
            return _read_as_sent(response)
        try:
            return _read_whole(response) if response.streaming else response
        finally:
            response.close()  # gives this thread's connection back


def _read_whole(streaming: Any) -> HttpResponse:
    response = HttpResponse(b"".join(streaming), status=streaming.status_code)
    response.headers, response.cookies = streaming.headers, streaming.cookies
    return response


def _read_as_sent(download: Any) -> HttpResponseBase:
    """Django would read all of an iterator that is not async before it sent any."""

    async def read(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
        try:
            while (part := await asyncio.to_thread(next, parts, None)) is not None:
                yield part
        finally:
            await asyncio.to_thread(download.close)

    response = StreamingHttpResponse(read(iter(download)), status=download.status_code)
    response.headers, response.cookies = download.headers, download.cookies
    return response


def _is_grouped_start(scope: dict[str, Any]) -> bool:
    if (start := _START_PATH.fullmatch(scope["path"])) is None:
        return False
    is_round = start[1] == "tournaments"
    return is_round or settings.SESSION_COOKIE_NAME not in rush_cache.cookies_in(scope)


@lru_cache(maxsize=1024)
def _is_async_view(path: str) -> bool:
    try:
        return path.startswith("/api/") and iscoroutinefunction(resolve(path).func)
    except Resolver404:
        return False


def _too_busy() -> HttpResponse:
    detail = "The site is too busy just now. Try again in a moment."
    return JsonResponse({"detail": detail}, status=503, headers={"Retry-After": "5"})

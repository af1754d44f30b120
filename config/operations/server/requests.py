"""Runs Django's views on a fixed set of threads.

Django's own handler starts a thread and a database connection for every request in progress, and
changes threads several times in each. In a rush they starve each other and the sockets.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from inspect import iscoroutinefunction
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.urls import Resolver404, resolve

from config.operations.server import response_cache
from games.common import turns

Channel = Callable[..., Awaitable[Any]]

# More threads would only compete for the interpreter lock.
_THREADS = 4
# These hash passwords, send mail or read whole files, and must not hold up a game.
_SLOW_PATH = re.compile(r"/admin/|(/\w\w|/api/v1)?/(account|session|me/export|me/deletion)")
# For views that wait for a worker or a rival, and hold no connection meanwhile.
_WAITING_THREADS = 256
_LONGEST_QUEUE = 4000
# With this many requests waiting, downloads for offline use are refused. The browser retries.
_RUSH = 32


class _Lane:
    def __init__(self, name: str, threads: int) -> None:
        self.executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.turns = asyncio.Semaphore(min(threads, _THREADS))
        self.length = 0


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        BaseHandler.__init__(self)
        self.load_middleware(is_async=False)
        self._quick = _Lane("request", _THREADS)
        self._slow = _Lane("slow-request", _THREADS)
        self._waiting = _Lane("waiting-request", _WAITING_THREADS)
        # Its own thread, so that a busy process still passes its health check.
        self._probes = _Lane("probe", 1)
        self._cache = response_cache.ResponseCache()

    async def __call__(self, scope: dict[str, Any], receive: Channel, send: Channel) -> None:  # type: ignore[override]
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            key = response_cache.key_of(scope)
            if answer := key and self._cache.find(key):
                await send(
                    {"type": "http.response.start", "status": 200, "headers": answer.headers}
                )
                await send({"type": "http.response.body", "body": answer.body})
                return
            lane = self._lane_for(scope["path"])
            if lane.length >= (
                _RUSH if response_cache.is_for_offline_use(scope) else _LONGEST_QUEUE
            ):
                await self.send_response(_too_busy(), send)
                return
            hang_up = asyncio.ensure_future(receive())
            lane.length += 1
            try:
                async with turns.take(lane.turns):
                    if hang_up.done():
                        return  # the client has disconnected
                    respond = sync_to_async(
                        self._respond, thread_sensitive=False, executor=lane.executor
                    )
                    response = await respond(scope, body)
            finally:
                lane.length -= 1
                hang_up.cancel()
        if key:
            self._cache.offer(key, response)
        await self.send_response(response, send)

    def _lane_for(self, path: str) -> _Lane:
        if path == "/healthz":
            return self._probes
        if _SLOW_PATH.match(path):
            return self._slow
        return self._waiting if _is_async_view(path) else self._quick

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        response = self.get_response(request) if request else response
        assert response is not None
        try:
            return _read_whole(response) if response.streaming else response
        finally:
            response.close()  # gives this thread's connection back


def _read_whole(streaming: Any) -> HttpResponse:
    response = HttpResponse(b"".join(streaming), status=streaming.status_code)
    response.headers, response.cookies = streaming.headers, streaming.cookies
    return response


def _is_async_view(path: str) -> bool:
    try:
        return path.startswith("/api/") and iscoroutinefunction(resolve(path).func)
    except Resolver404:
        return False


def _too_busy() -> HttpResponse:
    detail = "The site is too busy just now. Try again in a moment."
    return JsonResponse({"detail": detail}, status=503, headers={"Retry-After": "5"})

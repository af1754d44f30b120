"""Carries pushes to the push services, all at once, so that a silent one delays no other.

pywebpush encrypts them. Its own sending follows redirects and reads an answer of any length, and
without `async` its time limit starts anew with each byte. So the request is made here.
"""

import asyncio
import atexit
import logging
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parseaddr, parsedate_to_datetime
from functools import cache

import aiohttp
from django.conf import settings
from py_vapid import Vapid
from pywebpush import WebPusher

from games.models.reminder import PushKey, Reminder, StartReminder

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 10.0
_CONNECTIONS_PER_SERVICE = 50
_TOKEN_SECONDS = 12 * 3600
_SOONEST_RETRY_SECONDS, _USUAL_RETRY_SECONDS, _LATEST_RETRY_SECONDS = 30, 300, 86_400


@dataclass(frozen=True)
class Reply:
    is_gone: bool = False
    # Set only if the push was surely not taken. After silence it may have been.
    retry_seconds: float | None = None


def send(
    reminder: Reminder | StartReminder, origin: str, key: PushKey, message: bytes, ttl: int
) -> Future[Reply]:
    """Returns at once. The service keeps the message for `ttl` seconds if the device is off."""
    keys = {"p256dh": reminder.p256dh, "auth": reminder.auth}
    body = WebPusher({"endpoint": reminder.endpoint, "keys": keys}).encode(message)["body"]
    claims = {"aud": origin, "sub": _contact(), "exp": int(time.time()) + _TOKEN_SECONDS}
    headers = _signer(key.private).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(ttl),
    }
    post = _post(reminder.endpoint, origin, body, headers)
    return asyncio.run_coroutine_threadsafe(post, _loop())


async def _post(endpoint: str, origin: str, body: bytes, headers: dict[str, str]) -> Reply:
    deadline = aiohttp.ClientTimeout(total=DEADLINE_SECONDS)
    try:
        async with _session().post(
            endpoint, data=body, headers=headers, allow_redirects=False, timeout=deadline
        ) as response:
            status, retry_after = response.status, response.headers.get("Retry-After", "")
    except (aiohttp.ClientError, TimeoutError) as error:
        # The error's own text may hold the endpoint, which is the player's secret.
        log.warning("The push service %s did not answer: %s", origin, type(error).__name__)
        is_unsent = isinstance(error, aiohttp.ClientConnectorError)
        return Reply(retry_seconds=_USUAL_RETRY_SECONDS if is_unsent else None)
    if status in (404, 410):
        return Reply(is_gone=True)
    if status >= 300:
        log.warning("The push service %s refused a reminder with status %d", origin, status)
    return Reply(retry_seconds=_seconds_in(retry_after) if status in (429, 503) else None)


def _seconds_in(retry_after: str) -> float:
    """The header has a number of seconds, or a date."""
    seconds: float = _USUAL_RETRY_SECONDS
    with suppress(ValueError, OverflowError):
        is_number = retry_after.isdecimal()
        seconds = (
            int(retry_after)
            if is_number
            else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    return min(max(seconds, _SOONEST_RETRY_SECONDS), _LATEST_RETRY_SECONDS)


def _contact() -> str:
    """Where a push service can reach the operator."""
    if settings.SITE_URL.startswith("https:"):
        return str(settings.SITE_URL)
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


@cache
def _signer(private: str) -> Vapid:
    signer = Vapid.from_pem(private.encode())
    signer.conf["no-strict"] = True  # it would refuse a site whose address has a port
    return signer


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="pushes", daemon=True).start()
    atexit.register(lambda: asyncio.run_coroutine_threadsafe(_close(), loop).result(1))
    return loop


@cache
def _session() -> aiohttp.ClientSession:
    # With a limit on all connections together, a silent service could take them all.
    connector = aiohttp.TCPConnector(limit=0, limit_per_host=_CONNECTIONS_PER_SERVICE)
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


async def _close() -> None:
    await _session().close()

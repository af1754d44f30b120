"""How often a player or an address may do a costly thing. See `docs/operators/limits.md`."""

import ipaddress
import logging
import math
import time
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import ngettext
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from prometheus_client import Counter

from accounts.breaker import Breaker

log = logging.getLogger(__name__)

refusals = Counter("kabale_refusals", "Refusals by a limit.", ["limit"])

_REDIS_PATIENCE_SECONDS, _REDIS_REST_SECONDS = 0.25, 2
# An IPv6 subscriber has a whole network of addresses.
_IPV6_PREFIX = 64
_MOST_MINUTES = 90


class LimitError(Exception):
    """The message is for the player. The API answers it with 429."""

    def __init__(self, action: str, wait_seconds: int) -> None:
        super().__init__(_come_back_in(wait_seconds))
        self.wait_seconds = wait_seconds
        refusals.labels(action).inc()


def _come_back_in(seconds: int) -> str:
    minutes, hours = math.ceil(seconds / 60), math.ceil(seconds / 3600)
    if minutes > _MOST_MINUTES:
        return ngettext(
            "That was too many in a short time. Try again in %(hours)d hour.",
            "That was too many in a short time. Try again in %(hours)d hours.",
            hours,
        ) % {"hours": hours}
    return ngettext(
        "That was too many in a short time. Try again in %(minutes)d minute.",
        "That was too many in a short time. Try again in %(minutes)d minutes.",
        minutes,
    ) % {"minutes": minutes}


def spend(action: str, who: int | str) -> None:
    """Counts one use of a rate in `settings.RATES`. Raises `LimitError` past it."""
    if not settings.RATE_LIMITS:
        return
    try:
        with _breaker(settings.REDIS_URL).attempt():
            _spend(_limiter(settings.REDIS_URL), action, str(who))
    except StorageError as error:
        log.warning("Counting %s in this process alone, as Redis is away: %s", action, error)
        _spend(_limiter(""), action, str(who))


def address_of(request: HttpRequest) -> str:
    return subscriber_of(request.META.get("REMOTE_ADDR", ""))


def subscriber_of(client: str) -> str:
    """The client's identity for rate limits: its IPv4 address, or its IPv6 network."""
    try:
        address = ipaddress.ip_address(client)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((address, _IPV6_PREFIX), False))
    return str(address)


def _spend(limiter: FixedWindowRateLimiter, action: str, who: str) -> None:
    rate = parse(settings.RATES[action])
    if not limiter.hit(rate, action, who):
        reset_time = limiter.get_window_stats(rate, action, who).reset_time
        raise LimitError(action, max(1, math.ceil(reset_time - time.time())))


@cache
def _breaker(redis_url: str) -> Breaker:
    return Breaker(StorageError, _REDIS_REST_SECONDS)


@cache
def _limiter(redis_url: str) -> FixedWindowRateLimiter:
    if not redis_url:
        return FixedWindowRateLimiter(MemoryStorage())
    storage = RedisStorage(
        redis_url,
        wrap_exceptions=True,
        socket_timeout=_REDIS_PATIENCE_SECONDS,
        socket_connect_timeout=_REDIS_PATIENCE_SECONDS,
    )
    return FixedWindowRateLimiter(storage)

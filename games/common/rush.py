"""Says whether this web process is in a rush, as at midnight, when it works in other ways."""

import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse

from accounts.players import id_in

ARRIVALS_A_SECOND, QUEUE = 25, 8

P = ParamSpec("P")
R = TypeVar("R")
View = Callable[..., HttpResponse]


class Rush:
    """It begins when many come and they have to queue, and lasts for as long as many come."""

    def __init__(self) -> None:
        self._arrivals: deque[float] = deque(maxlen=ARRIVALS_A_SECOND)
        self._ends_at = 0.0

    def note_arrival(self, ahead: int = 0) -> None:
        """Counts a new socket, or a request for more than a file, with so many in its queue."""
        self._arrivals.append(time.monotonic())
        if len(self._arrivals) == ARRIVALS_A_SECOND and (ahead >= QUEUE or self.is_on()):
            self._ends_at = self._arrivals[0] + 1

    def is_on(self) -> bool:
        return time.monotonic() < self._ends_at


_rush = Rush()
note_arrival, is_on = _rush.note_arrival, _rush.is_on


def kept_in_a_rush(read: Callable[P, R]) -> Callable[P, R]:
    """In a rush, callers share a result for up to a second. They must not change it."""

    def in_second(second: int, /, *args: Any, **kwargs: Any) -> R:
        return read(*args, **kwargs)

    during: Callable[..., R] = lru_cache(maxsize=64)(in_second)

    @wraps(read)
    def reading(*args: P.args, **kwargs: P.kwargs) -> R:
        return during(int(time.monotonic()), *args, **kwargs) if is_on() else read(*args, **kwargs)

    return reading


def same_for_strangers(view: View) -> View:
    """In a rush, visitors who have no session share this view's answer for up to a second."""

    @wraps(view)
    def marking(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        is_personal = id_in(request.session) or b"csrfmiddlewaretoken" in response.content
        response.is_same_for_strangers = not is_personal  # type: ignore[attr-defined]
        return response

    return marking

"""A circuit breaker: it keeps threads from piling up behind a service that does not answer."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# How long callers wait for another's attempt: from its start, and at the least.
_FRESH_SECONDS, _LAST_CHANCE_SECONDS = 0.25, 0.05
# The longer wait of the few patient callers, which a busy machine may need.
PATIENT_SECONDS = 1


class Breaker:
    """After a failure, one caller at a time tries again. The others fail without the long wait."""

    def __init__(
        self, error: type[Exception], rest_seconds: float = 0, patient_callers: int = 0
    ) -> None:
        """`error` is what the service raises. For `rest_seconds` after one, nobody tries.

        The first `patient_callers` who find an attempt under way wait longer for its outcome.
        """
        self._error, self._rest_seconds = error, rest_seconds
        self._patient_callers, self._waited = patient_callers, 0
        self._failure: Exception | None = None
        self._failed_at = self._tried_at = 0.0
        self._turn = threading.Lock()

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    @contextmanager
    def attempt(self) -> Iterator[None]:
        has_turn = self.has_failed and self._take_turn()
        try:
            yield
            self._failure = None
        except self._error as failure:
            self._failure, self._failed_at = failure, time.monotonic()
            raise
        finally:
            if has_turn:
                self._turn.release()

    def _take_turn(self) -> bool:
        """Returns True if this caller may try, and False if the service is back. Else it raises."""
        now = time.monotonic()
        if now >= self._failed_at + self._rest_seconds:
            if self._turn.acquire(blocking=False):
                self._tried_at, self._waited = now, 0
                return True
            if self._turn.acquire(timeout=self._patience(now)):
                self._turn.release()
        if failure := self._failure:
            raise self._error(str(failure))
        return False

    def _patience(self, now: float) -> float:
        self._waited += 1
        if self._waited <= self._patient_callers:
            return PATIENT_SECONDS
        return max(_LAST_CHANCE_SECONDS, self._tried_at + _FRESH_SECONDS - now)

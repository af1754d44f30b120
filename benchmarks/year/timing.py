"""Measures one request or piece of work. It runs in the site's process."""

import gc
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.test import TestCase

from benchmarks.year.report import Sample
from benchmarks.year.requests import Request, Visitors
from benchmarks.year.work import WORK, Work


def names() -> list[str]:
    return list(_tasks())


def measure(name: str) -> Sample:
    """The CPU time of this process and the database server. All changes are rolled back."""
    queries = []

    def note(execute: Any, sql: str, values: Any, *rest: Any) -> Any:
        began = time.perf_counter()
        try:
            return execute(sql, values, *rest)
        finally:
            queries.append((1000 * (time.perf_counter() - began), sql, values))

    prepare = _tasks()[name]
    with transaction.atomic():
        work, server = prepare(), _server_clock()
        began = time.process_time() + server()
        with connection.execute_wrapper(note), TestCase.captureOnCommitCallbacks(execute=True):
            answer = work()
        ms = 1000 * (time.process_time() + server() - began)
        transaction.set_rollback(True)
    shown = [(took, f"{' '.join(sql.split())} {values}") for took, sql, values in queries]
    return Sample(ms, getattr(answer, "status_code", None), shown)


@cache
def _tasks() -> dict[str, Callable[[], Work]]:
    visitors = Visitors()

    def asking(request: Request) -> Work:
        return partial(visitors.ask, request)

    requests = [*visitors.of_players(), *visitors.of_staff()]
    gc.freeze()  # as the web process does
    return {str(request): partial(asking, request) for request in requests} | WORK


def _server_clock() -> Callable[[], float]:
    """Linux gives a process's CPU time to the nanosecond here, and elsewhere only in ticks."""
    if connection.vendor != "postgresql":
        return lambda: 0
    figures = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return lambda: int(figures.read_text().split()[0]) / 1e9

"""Splits long work into short transactions, so that it does not delay players' moves.

SQLite has one writer at a time and no queue. A waiting writer retries at intervals that are about
as long as it has waited. So a pause as long as the last transaction lets every waiting writer in.
"""

import logging
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

log = logging.getLogger(__name__)

_LONGEST_SECONDS = 0.06
_SHORTEST_PAUSE_SECONDS = 0.02

# A step handles at most the given number of rows in one transaction. It returns True if more
# remain.
Step = Callable[[int], bool]
Row = TypeVar("Row")


def repeat(step: Step, most: int) -> None:
    """Calls `step` until it is done. Slow steps are given fewer rows, down to `most // 4`."""
    size, took = most, 0.0
    while True:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_SHORTEST_PAUSE_SECONDS + took)
        began = time.monotonic()
        if not step(size):
            return
        took = time.monotonic() - began
        fitting = int(size * _LONGEST_SECONDS / max(took, _LONGEST_SECONDS / 2))
        size = min(most, max(fitting, most // 4, 1))


def repeat_after_commit(step: Step, most: int) -> None:
    """As `repeat`, after the commit. The work must be recorded, so that it can be resumed."""

    def work() -> None:
        try:
            repeat(step, most)
        except OperationalError as error:
            log.warning("The rest of a long change waits for the database: %s", error)

    transaction.on_commit(work)


def in_parts(ids: list[Any], act: Callable[[list[Any]], object], at_once: int) -> None:
    """Calls `act` on a few ids at a time, each time in a new transaction."""
    left = list(ids)

    def step(size: int) -> bool:
        with transaction.atomic():
            act(left[:size])
        del left[:size]
        return bool(left)

    if left:
        repeat(step, at_once)


def delete(rows: QuerySet[Any], at_once: int, limit: int | None = None) -> int:
    """Deletes rows in batches, skipping any that no longer match. Returns how many were found."""
    found = list(rows.values_list("pk", flat=True)[:limit])
    in_parts(found, lambda ids: rows.filter(pk__in=ids).delete(), at_once)
    return len(found)


def read(rows: QuerySet[Any, Row], at_once: int = 500) -> Iterator[Row]:
    """The rows in order of id, a few at a time. For a cursor, PostgreSQL would scan the table."""
    ids = sorted(rows.order_by().values_list("pk", flat=True))
    for first in range(0, len(ids), at_once):
        yield from rows.filter(pk__in=ids[first : first + at_once]).order_by("pk")

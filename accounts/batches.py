"""Splits long work into short transactions, so that it holds up nobody's moves.

SQLite has one writer at a time and keeps no queue: whoever waits looks again at growing intervals,
none much longer than the wait so far. A pause as long as the last transaction lets them all in.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

log = logging.getLogger(__name__)

_LONGEST_SECONDS = 0.06
_SHORTEST_PAUSE_SECONDS = 0.02

# Handles at most so many things in one transaction, and says whether any are left.
Step = Callable[[int], bool]


def repeat(step: Step, most: int) -> None:
    """Takes steps until nothing is left. On a busy machine they shrink, to a quarter of `most`."""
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
    """For work that the database has a note of, by which it is taken up again if this fails."""

    def work() -> None:
        try:
            repeat(step, most)
        except OperationalError as error:
            log.warning("The rest of a long change waits for the database: %s", error)

    transaction.on_commit(work)


def in_parts(ids: list[Any], act: Callable[[list[Any]], object], at_once: int) -> None:
    """Acts on some of the ids in each transaction."""
    left = list(ids)

    def step(size: int) -> bool:
        with transaction.atomic():
            act(left[:size])
        del left[:size]
        return bool(left)

    if left:
        repeat(step, at_once)


def delete(rows: QuerySet[Any], at_once: int, limit: int | None = None) -> int:
    """Returns how many were found. One that no longer matches when its turn comes is kept."""
    found = list(rows.values_list("pk", flat=True)[:limit])
    in_parts(found, lambda ids: rows.filter(pk__in=ids).delete(), at_once)
    return len(found)

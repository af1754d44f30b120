"""Does the database work of many callers at once, since one more row costs far less than a query.

A group's first caller leads: it does the work of all who join before it begins. Alone, that is a
plain call.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from django.db import IntegrityError, connection

from games.common import rush
from games.common.db import in_thread

Item = TypeVar("Item")
Result = TypeVar("Result")

# In a rush, a group waits this long for more callers.
GATHER_SECONDS = 0.06
_LARGEST = 100


@dataclass
class _Group(Generic[Item, Result]):
    items: list[Item] = field(default_factory=list)
    results: Future[Sequence[Result]] = field(default_factory=Future)


class Grouped(Generic[Item, Result]):
    def __init__(self, work: Callable[[list[Item]], Sequence[Result]]) -> None:
        """`work` gives a result for each item, in order. If it raises, every caller gets that."""
        self._work = work
        self._open: _Group[Item, Result] | None = None
        self._joining = threading.Lock()
        self._leaders: set[asyncio.Future[None]] = set()

    def do(self, item: Item) -> Result:
        if connection.in_atomic_block:
            return self._work([item])[0]  # others' work must not hang on this one's transaction
        if connection.vendor == "postgresql":
            connection.close()  # back to the pool, while this waits
        group, place = self._join(item)
        if place == 0:
            with self._sharing_failure(group):
                time.sleep(_gather_seconds())
                group.results.set_result(self._work_for(group))
        if isinstance(group.results.exception(), IntegrityError) and len(group.items) > 1:
            return self._work([item])[0]  # it may be another's row that was refused
        return group.results.result()[place]

    async def ask(self, item: Item) -> Result:
        """As `do`, for the event loop."""
        group, place = self._join(item)
        if place == 0:
            # In a task of its own, as the others need it even if this caller is cancelled.
            leader = asyncio.ensure_future(self._lead(group))
            self._leaders.add(leader)
            leader.add_done_callback(self._leaders.discard)
        return (await asyncio.wrap_future(group.results))[place]

    def _join(self, item: Item) -> tuple[_Group[Item, Result], int]:
        with self._joining:
            if self._open is None or len(self._open.items) == _LARGEST:
                self._open = _Group()
                self._open.results.set_running_or_notify_cancel()  # so no one caller can cancel it
            self._open.items.append(item)
            return self._open, len(self._open.items) - 1

    async def _lead(self, group: _Group[Item, Result]) -> None:
        with self._sharing_failure(group):
            await asyncio.sleep(_gather_seconds())
            group.results.set_result(await in_thread(self._work_for, group))

    def _work_for(self, group: _Group[Item, Result]) -> Sequence[Result]:
        self._close(group)
        return self._work(group.items)

    def _close(self, group: _Group[Item, Result]) -> None:
        with self._joining:
            if self._open is group:
                self._open = None

    @contextmanager
    def _sharing_failure(self, group: _Group[Item, Result]) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._close(group)
            group.results.set_exception(error)


def _gather_seconds() -> float:
    return GATHER_SECONDS if rush.is_on() else 0

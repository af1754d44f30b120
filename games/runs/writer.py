"""Commits the moves of all of a process's sockets together, on a thread of its own."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError, connection

from games.common import metrics
from games.common.db import in_thread
from games.runs import ending, store
from games.runs.store import Append

# A limit, so that the first moves of a backlog are acknowledged before the last are stored.
_LARGEST_BATCH = 2000
# After a commit, moves gather for this long: one commit costs far more than one more row.
_GATHER_SECONDS = 0.016
# A quick failure is a dead connection, and is tried again. A slow one is a silent server.
_QUICK_FAILURE_SECONDS = 1
_LOCK_RETRY_MS = 3

_Waiting = tuple[Append, asyncio.Future[bool]]


class MoveWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="move-writer")
        self._waiting: list[_Waiting] = []
        self._flushing: asyncio.Task[None] | None = None

    async def store(self, append: Append) -> bool:
        """Returns after the commit; False if another socket got there first. Raises on failure."""
        if append.ending:
            return await in_thread(ending.append_and_end, append)
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, stored))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await stored

    async def _flush(self) -> None:
        while batch := self._take_batch():
            appends = [append for append, _ in batch]
            failure, taken = None, set[int]()
            try:
                taken = await asyncio.wrap_future(self._thread.submit(_commit, appends))
            except Exception as error:
                failure = error
            for append, stored in batch:
                if stored.cancelled():
                    continue
                if failure:
                    stored.set_exception(failure)
                else:
                    stored.set_result(append.run_id in taken)
            await asyncio.sleep(_GATHER_SECONDS)

    def _take_batch(self) -> list[_Waiting]:
        """One write per run: a statement cannot update a row twice."""
        batch: dict[int, _Waiting] = {}
        later = []
        for waiting in self._waiting:
            run_id = waiting[0].run_id
            if run_id in batch or len(batch) == _LARGEST_BATCH:
                later.append(waiting)
            else:
                batch[run_id] = waiting
        self._waiting = later
        return list(batch.values())


def _commit(appends: list[Append]) -> set[int]:
    """Commits a batch. It tries twice, as its long-lived connection may have been lost."""
    began = time.monotonic()
    try:
        return _commit_once(appends)
    except OperationalError:
        if time.monotonic() - began > _QUICK_FAILURE_SECONDS:
            raise
    # If the first attempt was stored after all, this one finds a new `seq` and changes nothing.
    return _commit_once(appends)


def _commit_once(appends: list[Append]) -> set[int]:
    try:
        with metrics.commit_seconds.time():
            return _ahead_of_other_writers(appends)
    except Exception:
        metrics.commit_failures.inc()
        connection.close()
        raise


def _ahead_of_other_writers(appends: list[Append]) -> set[int]:
    """SQLite lets a waiting writer sleep ever longer, and newcomers take its turn."""
    if connection.vendor != "sqlite":
        return store.append_all(appends)
    if connection.connection is None:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA busy_timeout = {_LOCK_RETRY_MS}")
    deadline = time.monotonic() + connection.settings_dict["OPTIONS"]["timeout"]
    while True:
        try:
            return store.append_all(appends)
        except OperationalError as error:
            is_locked = getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not is_locked or time.monotonic() > deadline:
                raise


writer = MoveWriter()

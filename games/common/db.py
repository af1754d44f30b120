"""Database work for code that runs in the event loop."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
R = TypeVar("R")

# With the requests' eight threads and the move writer's, these fit in PostgreSQL's pool.
THREADS = 4
threads = ThreadPoolExecutor(max_workers=THREADS, thread_name_prefix="socket")


def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> Awaitable[R]:
    """Calls the function in a thread pool, so that a slow query does not block the event loop."""
    in_pool = database_sync_to_async(function, thread_sensitive=False, executor=threads)
    work: Awaitable[R] = in_pool(*args, **kwargs)
    return work

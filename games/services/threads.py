"""Database work for code that runs in the event loop."""

from collections.abc import Awaitable, Callable
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
R = TypeVar("R")


def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> Awaitable[R]:
    """Runs it in a thread pool, where a slow query holds up nobody else."""
    work: Awaitable[R] = database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
    return work

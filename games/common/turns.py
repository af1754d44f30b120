"""Lets a request that begins to wait give its turn to the next one.

Only a few requests work at once. More would starve each other of SQLite's one write lock.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from contextvars import ContextVar

_held: ContextVar[ExitStack | None] = ContextVar("turn", default=None)


@asynccontextmanager
async def take(turns: asyncio.Semaphore) -> AsyncIterator[None]:
    await turns.acquire()
    with ExitStack() as turn:
        turn.callback(turns.release)
        _held.set(turn)
        yield


def give_back() -> None:
    """The request then ends without a turn, so that its answer is not put behind a queue."""
    if turn := _held.get():
        turn.close()

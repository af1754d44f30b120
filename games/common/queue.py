"""Sends tasks to the Celery workers. Every task goes through `send`."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from celery import current_app
from kombu.exceptions import OperationalError

from games.common import turns
from games.common.db import in_thread

log = logging.getLogger(__name__)

# The queue for what a player is waiting for. It has a worker of its own.
HINTS = "hints"
_FIRST_LOOK_SECONDS, _LONGEST_PAUSE_SECONDS = 0.015, 0.1

R = TypeVar("R")


def send(task: str, *arguments: int, queue: str | None = None, expires: float | None = 60) -> bool:
    """Queues a task, which is dropped if no worker begins it within `expires` seconds.

    Returns False if the queue cannot be reached. The work is already in the database, so a lost
    task only delays it.
    """
    try:
        current_app.send_task(task, list(arguments), queue=queue, expires=expires, retry=False)
    except OperationalError as error:
        log.warning("Cannot queue %s: %r", task, error)
        return False
    return True


async def ask(task: str, argument: int, answer: Callable[[], R | None], seconds: float) -> R | None:
    """Queues a task for the hint worker, and polls `answer` until it finds the result."""
    turns.give_back()
    pause = _FIRST_LOOK_SECONDS
    try:
        async with asyncio.timeout(seconds):
            if not await asyncio.to_thread(send, task, argument, queue=HINTS, expires=seconds):
                return None
            while True:
                await asyncio.sleep(pause)
                if (found := await in_thread(answer)) is not None:
                    return found
                pause = min(_LONGEST_PAUSE_SECONDS, pause * 1.2)
    except TimeoutError:
        log.warning("No answer from the hint worker to %s", task)
        return None

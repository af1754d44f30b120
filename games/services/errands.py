"""Asks the hint worker for something that a player is waiting for."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from celery import current_app
from kombu.exceptions import OperationalError

from games.services.threads import in_thread

log = logging.getLogger(__name__)

QUEUE = "hints"
_FIRST_LOOK_SECONDS, _LONGEST_PAUSE_SECONDS = 0.015, 0.1

R = TypeVar("R")


def send(task: str, arguments: list[int], seconds: float) -> bool:
    """Queues a task that is dropped if not begun in time. False if the queue cannot be reached."""
    try:
        current_app.send_task(task, arguments, queue=QUEUE, expires=seconds, retry=False)
    except OperationalError as error:
        log.warning("Cannot queue %s: %r", task, error)
        return False
    return True


async def ask(task: str, argument: int, answer: Callable[[], R | None], seconds: float) -> R | None:
    """Queues the task, and waits for `answer` to find its result in the database."""
    pause = _FIRST_LOOK_SECONDS
    try:
        async with asyncio.timeout(seconds):
            if not await asyncio.to_thread(send, task, [argument], seconds):
                return None
            while True:
                await asyncio.sleep(pause)
                if (found := await in_thread(answer)) is not None:
                    return found
                pause = min(_LONGEST_PAUSE_SECONDS, pause * 1.2)
    except TimeoutError:
        log.warning("No answer from the hint worker to %s", task)
        return None

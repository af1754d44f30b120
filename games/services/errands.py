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


async def ask(task: str, argument: int, answer: Callable[[], R | None], seconds: float) -> R | None:
    """Queues the task, and waits for `answer` to find its result in the database."""
    pause = _FIRST_LOOK_SECONDS
    try:
        async with asyncio.timeout(seconds):
            await asyncio.to_thread(
                current_app.send_task, task, [argument], queue=QUEUE, expires=seconds, retry=False
            )
            while True:
                await asyncio.sleep(pause)
                if (found := await in_thread(answer)) is not None:
                    return found
                pause = min(_LONGEST_PAUSE_SECONDS, pause * 1.2)
    except (TimeoutError, OperationalError) as error:
        log.warning("No answer from the hint worker to %s: %r", task, error)
        return None

"""Asks the database about all of a process's sockets of one kind together, at intervals."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from django.db import DatabaseError

log = logging.getLogger(__name__)

Member = TypeVar("Member")


class Poller(Generic[Member]):
    """Calls `look` with its members every `seconds`, for as long as it has any."""

    def __init__(
        self, subject: str, seconds: float, look: Callable[[list[Member]], Awaitable[None]]
    ) -> None:
        self._subject, self._seconds, self._look = subject, seconds, look
        self._members: set[Member] = set()
        self._polling: asyncio.Task[None] | None = None

    def add(self, member: Member) -> None:
        self._members.add(member)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())

    def remove(self, member: Member) -> None:
        self._members.discard(member)

    async def _poll(self) -> None:
        while self._members:
            await asyncio.sleep(self._seconds)
            try:
                await self._look(list(self._members))
            except Exception as error:
                # Every member depends on the loop going on.
                is_bug = not isinstance(error, DatabaseError)
                log.warning("%s could not be read: %s", self._subject, error, exc_info=is_bug)

"""Sends news to the sockets that follow a board, a room, a contest or a session.

Each web process polls the database for the versions of everything that its sockets follow, and
reads only what has changed. So play needs no Redis, and works with any number of web processes.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from django.db import DatabaseError

from games.common.db import in_thread

log = logging.getLogger(__name__)

_SHOWN_PER_TURN = 20
_UNREAD = object()


class Showing(Protocol):
    async def show(self, news: Any) -> None: ...


Key = TypeVar("Key")
Follower = TypeVar("Follower", bound=Showing)


@dataclass
class _Audience(Generic[Follower]):
    followers: set[Follower] = field(default_factory=set)
    newcomers: set[Follower] = field(default_factory=set)
    version: Any = _UNREAD
    news: Any = _UNREAD


class Topic(ABC, Generic[Key, Follower]):
    """One kind of thing to follow. A follower is shown it on joining, and after each change."""

    poll_seconds: ClassVar[float]
    # If all followers get the same news, a newcomer is shown the latest without a query.
    is_shared: ClassVar[bool] = False

    def __init__(self) -> None:
        self._audiences: dict[Key, _Audience[Follower]] = {}
        self._polling: asyncio.Task[None] | None = None

    @abstractmethod
    def versions(self, followed: Mapping[Key, Set[Follower]]) -> Mapping[Key, Any]:
        """For each key, a value that changes when there is news. Runs in a thread."""

    def read(self, key: Key, version: Any, followers: Set[Follower]) -> Any:
        """The news for these followers. `version` is None if the key had none. Runs in a thread."""
        return version

    async def follow(self, key: Key, follower: Follower) -> None:
        audience = self._audiences.setdefault(key, _Audience())
        audience.followers.add(follower)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        if not self.is_shared:
            audience.newcomers.add(follower)
        elif audience.news is not _UNREAD:
            await follower.show(audience.news)

    def unfollow(self, key: Key, follower: Follower) -> None:
        if audience := self._audiences.get(key):
            audience.followers.discard(follower)
            audience.newcomers.discard(follower)
            if not audience.followers:
                del self._audiences[key]

    async def _poll(self) -> None:
        while self._audiences:
            try:
                await self._send_news()
            except Exception as error:
                # The loop must go on, as every follower in this process depends on it.
                is_bug = not isinstance(error, DatabaseError)
                log.warning("%s cannot be read: %s", type(self).__name__, error, exc_info=is_bug)
                await asyncio.sleep(1)
            await asyncio.sleep(self.poll_seconds)

    async def _send_news(self) -> None:
        audiences = dict(self._audiences)
        copies = {
            key: _Audience(set(audience.followers), set(audience.newcomers), audience.version)
            for key, audience in audiences.items()
        }
        shown = 0
        for key, read in (await in_thread(self._read_changed, copies)).items():
            audience = audiences[key]
            audience.news = read.news
            for follower in list(audience.followers if self.is_shared else read.followers):
                audience.newcomers.discard(follower)
                if follower in audience.followers:
                    await follower.show(read.news)
                if (shown := shown + 1) % _SHOWN_PER_TURN == 0:
                    await asyncio.sleep(0)  # lets players' moves through
            audience.version = read.version

    def _read_changed(
        self, audiences: Mapping[Key, _Audience[Follower]]
    ) -> dict[Key, _Audience[Follower]]:
        versions = self.versions({key: audience.followers for key, audience in audiences.items()})
        changed = {}
        for key, audience in audiences.items():
            version = versions.get(key)
            if due := audience.newcomers if version == audience.version else audience.followers:
                changed[key] = _Audience(due, version=version, news=self.read(key, version, due))
        return changed

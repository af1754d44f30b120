"""Live boards. Each web process asks the database which boards changed, so none needs Redis."""

import asyncio
import logging
from dataclasses import dataclass, field
from datetime import date

from django.db import DatabaseError

from games.live.base import Consumer, to_json
from games.services import days
from games.services.threads import in_thread
from leaderboards.models import Board
from leaderboards.standings import standings

log = logging.getLogger(__name__)

LIVE_ENTRIES = 20
_POLL_SECONDS = 1.0
_SENDS_PER_TURN = 20

BoardKey = tuple[str, date]


class BoardConsumer(Consumer):
    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self._key: BoardKey = route["game"], route["date"]
        if route["date"] > days.today():
            await self.close()
            return
        await self.accept()
        await _broadcaster.join(self._key, self)

    async def disconnect(self, code: int) -> None:
        _broadcaster.leave(self._key, self)


@dataclass
class _Audience:
    watchers: set[Consumer] = field(default_factory=set)
    version: int | None = None
    frame: str | None = None


class _Broadcaster:
    def __init__(self) -> None:
        self._audiences: dict[BoardKey, _Audience] = {}
        self._polling: asyncio.Task[None] | None = None

    async def join(self, key: BoardKey, watcher: Consumer) -> None:
        audience = self._audiences.setdefault(key, _Audience())
        audience.watchers.add(watcher)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        if audience.frame:
            await watcher.send(audience.frame)

    def leave(self, key: BoardKey, watcher: Consumer) -> None:
        if audience := self._audiences.get(key):
            audience.watchers.discard(watcher)
            if not audience.watchers:
                del self._audiences[key]

    async def _poll(self) -> None:
        while self._audiences:
            try:
                await self._send_changed_boards()
            except DatabaseError as error:
                log.warning("Live boards are waiting for the database: %s", error)
            await asyncio.sleep(_POLL_SECONDS)

    async def _send_changed_boards(self) -> None:
        audiences = dict(self._audiences)
        versions = await in_thread(_versions, {day for _, day in audiences})
        for key, audience in audiences.items():
            version = versions.get(key, 0)
            if version == audience.version:
                continue
            audience.frame, audience.version = await in_thread(_frame, key), version
            for sent, watcher in enumerate(list(audience.watchers), start=1):
                await watcher.send(audience.frame)
                if sent % _SENDS_PER_TURN == 0:
                    await asyncio.sleep(0)  # let players' moves through


def _versions(watched_days: set[date]) -> dict[BoardKey, int]:
    boards = Board.objects.filter(daily__date__in=watched_days)
    rows = boards.values_list("daily__game", "daily__date", "version")
    return {(game, day): version for game, day, version in rows}


def _frame(key: BoardKey) -> str:
    top = standings(game=key[0], day=key[1], limit=LIVE_ENTRIES)
    return to_json({"type": "board", **top.model_dump(include={"total", "entries"})})


_broadcaster = _Broadcaster()

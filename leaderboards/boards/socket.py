"""The socket that sends the top of a day's board whenever it changes."""

from collections.abc import Mapping, Set
from datetime import date

from django.conf import settings
from django.urls import path

from games.common import days
from games.common.db import in_thread
from games.common.sockets import Consumer, to_json
from games.common.topics import Topic
from games.dailies import schedule
from leaderboards.boards.day_board import standings
from leaderboards.models import Board

LIVE_ENTRIES = 20

BoardKey = tuple[str, date]


class BoardConsumer(Consumer):
    kind = "board"

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self._key: BoardKey = route["game"], route["date"]
        is_offered = route["game"] in settings.GAMES and route["date"] <= days.today()
        if not (is_offered or await in_thread(schedule.has_board, *self._key)):
            await self.close()
            return
        await self.accept()
        await _boards.follow(self._key, self)

    async def disconnect(self, code: int) -> None:
        _boards.unfollow(self._key, self)

    async def show(self, frame: str) -> None:
        await self.send(frame)


class Boards(Topic[BoardKey, BoardConsumer]):
    poll_seconds = 1
    is_shared = True

    def versions(self, followed: Mapping[BoardKey, Set[BoardConsumer]]) -> dict[BoardKey, int]:
        boards = Board.objects.filter(daily__date__in={day for _, day in followed})
        rows = boards.values_list("daily__game", "daily__date", "version")
        return dict.fromkeys(followed, 0) | {(game, day): version for game, day, version in rows}

    def read(self, key: BoardKey, version: int, followers: Set[BoardConsumer]) -> str:
        top = standings(game=key[0], day=key[1], limit=LIVE_ENTRIES)
        return to_json({"type": "board", **top.model_dump(include={"total", "entries"})})


_boards = Boards()

routes = [path("ws/leaderboards/<former_game:game>/<day:date>", BoardConsumer.as_asgi())]

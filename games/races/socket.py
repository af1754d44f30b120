"""The socket on which anyone with the link follows a room. While it is open, they are present."""

from collections.abc import Mapping

from django.urls import path

from games.common.db import in_thread
from games.common.sockets import Consumer, to_json
from games.races import rooms
from games.races.room_topic import Rooms

_rooms = Rooms()


class RoomConsumer(Consumer):
    kind = "room"
    key: str
    player_id: int | None = None

    async def connect(self) -> None:
        self.key = self.scope["url_route"]["kwargs"]["key"]
        if player := self.scope["player"]:
            self.player_id = player.pk
            await in_thread(rooms.arrive, key=self.key, player_id=player.pk)
        await self.accept()
        await _rooms.follow(self.key, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Answers any frame, so that a client can tell a quiet room from a dead connection."""
        await self.send(to_json({"type": "pong"}))

    async def disconnect(self, code: int) -> None:
        _rooms.unfollow(self.key, self)
        if self.player_id:
            await in_thread(rooms.depart, key=self.key, player_id=self.player_id)

    async def show(self, frames: Mapping[int | None, str]) -> None:
        frame = frames.get(self.player_id)
        await self.send(frame or to_json({"type": "gone"}))
        if frame is None:
            _rooms.unfollow(self.key, self)
            await self.close()


routes = [path("ws/rooms/<slug:key>", RoomConsumer.as_asgi())]

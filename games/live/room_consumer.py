"""The socket on which anyone with the link follows a room. While it is open, they are present."""

from games.live.base import Consumer, to_json
from games.live.room_watch import poller
from games.services import rooms
from games.services.threads import in_thread


class RoomConsumer(Consumer):
    key: str
    player_id: int | None = None

    async def connect(self) -> None:
        self.key = self.scope["url_route"]["kwargs"]["key"]
        if player := self.scope["player"]:
            self.player_id = player.pk
            await in_thread(rooms.arrive, key=self.key, player_id=player.pk)
        await self.accept()
        poller.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Any frame is a ping: a quiet room cannot otherwise be told from a dead connection."""
        await self.send(to_json({"type": "pong"}))

    async def disconnect(self, code: int) -> None:
        poller.remove(self)
        if self.player_id:
            await in_thread(rooms.depart, key=self.key, player_id=self.player_id)

    async def show(self, frame: str | None) -> None:
        await self.send(frame or to_json({"type": "gone"}))
        if frame is None:
            poller.remove(self)
            await self.close()

from games.live.base import Consumer


class RoomConsumer(Consumer):
    pass

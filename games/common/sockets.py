"""The base class and the close codes of the site's WebSockets."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games.common import metrics

# Daphne turns the standard 1012 and 1013 into 1011.
TRY_AGAIN_LATER = 4503
TOO_MANY = 4429
SESSION_ENDED = 4401

Channel = Callable[..., Awaitable[Any]]

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Consumer(AsyncWebsocketConsumer):
    kind = "other"  # its label in the metrics

    async def __call__(self, scope: dict[str, Any], receive: Channel, send: Channel) -> None:
        """Dispatches messages. Channels' own loop costs a task and a thread switch for each."""
        self.scope, self.base_send = scope, send
        with metrics.sockets.labels(self.kind).track_inprogress(), suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        await self.disconnect(message["code"])
        raise StopConsumer

    async def send(self, text_data: str) -> None:
        # The socket may be closing before `disconnect` is called, which is not an error here.
        with suppress(Disconnected):
            await self.base_send({"type": "websocket.send", "text": text_data})

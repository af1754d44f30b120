"""What every socket of the site builds on."""

import json
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

# Daphne turns the standard 1012 and 1013 into 1011.
TRY_AGAIN_LATER = 4503

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Consumer(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would hop to one shared thread for every message, to tidy connections that
        # `in_thread` already tidies.
        await getattr(self, get_handler_name(message))(message)

    async def send(self, text_data: str) -> None:
        # A socket can be closing before `disconnect` says so; that is no fault of the sender's.
        with suppress(Disconnected):
            await super().send(text_data)

"""Closes a socket whose session has ended: by a new password, a transfer or signing out."""

from collections.abc import AsyncIterator, Mapping, Set
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from autobahn.exception import Disconnected

from accounts import access
from accounts.access import Access
from config.operations.server.requests import Channel
from games.common.sockets import SESSION_ENDED
from games.common.topics import Topic


@dataclass(eq=False)
class _Socket:
    access: Access
    send: Channel
    has_ended: bool = False

    async def show(self, current: Access | None) -> None:
        if current == self.access:
            return
        _sessions.unfollow(self.access, self)
        if current:
            self.access = current
            await _sessions.follow(current, self)
            return
        self.has_ended = True
        with suppress(Disconnected):
            await self.send({"type": "websocket.close", "code": SESSION_ENDED})


class Sessions(Topic[Access, _Socket]):
    poll_seconds = 2

    def versions(self, followed: Mapping[Access, Set[_Socket]]) -> dict[Access, Access | None]:
        changed = access.review(followed)
        return {each: changed.get(each, each) for each in followed}


_sessions = Sessions()


@asynccontextmanager
async def closing_with_session(
    found: Access | None, receive: Channel, send: Channel
) -> AsyncIterator[Channel]:
    """Gives a `receive` that passes over the frames that come after the end."""
    if found is None:
        yield receive
        return
    socket = _Socket(found, send)

    async def guarded_receive() -> Any:
        while (message := await receive())["type"] == "websocket.receive" and socket.has_ended:
            pass
        return message

    await _sessions.follow(found, socket)
    try:
        yield guarded_receive
    finally:
        _sessions.unfollow(socket.access, socket)

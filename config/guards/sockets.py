"""Closes a socket whose session has ended: by a new password, a transfer or signing out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from autobahn.exception import Disconnected

from accounts import access
from accounts.access import Access
from config.web.requests import Channel
from games.live.base import SESSION_ENDED
from games.live.polling import Poller
from games.services.threads import in_thread

_POLL_SECONDS = 2


@dataclass(eq=False)
class _Socket:
    access: Access
    send: Channel
    has_ended: bool = False


async def _review(sockets: list[_Socket]) -> None:
    changed = await in_thread(access.review, {socket.access for socket in sockets})
    for socket in sockets:
        if renewed := changed.get(socket.access, socket.access):
            socket.access = renewed
            continue
        socket.has_ended = True
        _poller.remove(socket)
        with suppress(Disconnected):
            await socket.send({"type": "websocket.close", "code": SESSION_ENDED})


_poller = Poller("Sessions", _POLL_SECONDS, _review)


@contextmanager
def closing_with_session(
    found: Access | None, receive: Channel, send: Channel
) -> Iterator[Channel]:
    """Gives a `receive` that passes over the frames that come after the end."""
    if found is None:
        yield receive
        return
    socket = _Socket(found, send)

    async def guarded_receive() -> Any:
        while (message := await receive())["type"] == "websocket.receive" and socket.has_ended:
            pass
        return message

    _poller.add(socket)
    try:
        yield guarded_receive
    finally:
        _poller.remove(socket)

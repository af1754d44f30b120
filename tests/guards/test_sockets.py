"""Opens every socket as each kind of visitor."""

import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator

from config.sockets import ROUTES, sockets
from tests.guards.world import VISITORS

OWN_ORIGIN = "http://localhost:8000"


async def greeting(path, cookies, origin):
    """The first frame, or None if the socket is refused."""
    cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in cookies.items())
    headers = {"host": "localhost:8000", "origin": origin, "cookie": cookie}
    scope = {
        "type": "websocket",
        "path": path,
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    socket = ApplicationCommunicator(sockets, scope)
    await socket.send_input({"type": "websocket.connect"})
    is_open = (await socket.receive_output(60))["type"] == "websocket.accept"
    frame = (await socket.receive_output(60))["text"] if is_open else None
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(60)
    return frame


@pytest.mark.django_db(transaction=True)
def test_each_socket_opens_only_to_those_it_is_for(world):
    opens_to = {
        f"/ws/runs/{world.playing.key}": {"guest"},
        f"/ws/runs/{world.won.key}": {"guest"},
        f"/ws/rooms/{world.room}": set(VISITORS),
        f"/ws/tournaments/{world.tournament}": set(VISITORS),
        f"/ws/duels/{world.duel}": {"guest", "other"},
        f"/ws/leaderboards/penguin/{world.today}": set(VISITORS),
        f"/ws/leaderboards/penguin/{world.tomorrow}": set(),
        "/ws/nothing": set(),
    }
    assert all(any(route.resolve(path[1:]) for path in opens_to) for route in ROUTES)

    async def walk():
        for path, allowed in opens_to.items():
            for visitor in VISITORS:
                cookies = world.clients[visitor].cookies
                frame = await greeting(path, cookies, OWN_ORIGIN)
                assert (frame is not None) == (visitor in allowed), (path, visitor)
                world.assert_keeps_secrets(visitor, frame or "", path)
                for origin in ("", "null", "http://localhost:8001"):
                    assert await greeting(path, cookies, origin) is None

    asyncio.run(walk())

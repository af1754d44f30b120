"""The socket routes, open to the site's own pages only."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from frontend import converters  # noqa: F401 (registers them)
from games.live.room_consumer import RoomConsumer
from games.live.run_consumer import RunConsumer
from leaderboards.live import BoardConsumer

Channel = Callable[..., Awaitable[Any]]

_deny = WebsocketDenier.as_asgi()
_routes = URLRouter(
    [
        path("ws/runs/<slug:key>", AuthMiddlewareStack(RunConsumer.as_asgi())),
        path("ws/rooms/<slug:key>", AuthMiddlewareStack(RoomConsumer.as_asgi())),
        path("ws/leaderboards/<game:game>/<day:date>", BoardConsumer.as_asgi()),
        re_path("", _deny),
    ]
)


def _is_own_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' validator ignores the port, which would let in any other site on this host."""
    host = headers.get(b"host", b"").decode("latin-1").lower()
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("http", "https")
    is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_ours and origin in (f"{scheme}://{host}" for scheme in schemes)


async def sockets(scope: dict[str, Any], receive: Channel, send: Channel) -> None:
    application = _routes if _is_own_origin(dict(scope["headers"])) else _deny
    await application(scope, receive, send)

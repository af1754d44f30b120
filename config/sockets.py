"""The socket routes, open to the site's own pages only."""

import logging
from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.db import DatabaseError
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from accounts import access
from accounts.limits import refusals, subscriber_of
from config import features
from config.guards.sockets import closing_with_session
from config.operations.server.requests import Channel
from config.operations.server.socket_limits import TooManySocketsError, counted
from frontend import converters  # noqa: F401 (registers them)
from games.common import rush
from games.common.groups import Grouped
from games.common.sockets import TOO_MANY, TRY_AGAIN_LATER, to_json
from games.runs import messages

log = logging.getLogger(__name__)

ROUTES = [route for module in features.load("socket") for route in module.routes]

_deny = WebsocketDenier.as_asgi()
_router = URLRouter([*ROUTES, re_path("", _deny)])
_sessions = Grouped(access.look_up_all)


async def sockets(scope: dict[str, Any], receive: Channel, send: Channel) -> None:
    """Consumers find the visitor in `scope["player"]`, which is None on a board's socket."""
    headers = dict(scope["headers"])
    if not _is_own_origin(headers):
        await _deny(scope, receive, send)
        return
    rush.note_arrival()
    try:
        is_public = scope["path"].startswith("/ws/leaderboards/")
        found = None if is_public else await _sessions.ask(_session_key(headers))
        player = scope["player"] = found[0] if found else None
        address = subscriber_of(scope["client"][0] if scope.get("client") else "")
        with counted(address=address, player_id=player.pk if player else None):
            async with closing_with_session(found[1] if found else None, receive, send) as guarded:
                await _router(scope, guarded, send)
    except TooManySocketsError as error:
        refusals.labels("sockets").inc()
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": to_json(messages.error(str(error)))})
        await send({"type": "websocket.close", "code": TOO_MANY})
    except DatabaseError as error:
        log.warning("A socket must wait for the database: %s", error)
        await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})


def _is_own_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' validator ignores the port, which would let in any other site on this host."""
    host = headers.get(b"host", b"").decode("latin-1").lower()
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("http", "https")
    is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_ours and origin in (f"{scheme}://{host}" for scheme in schemes)


def _session_key(headers: dict[bytes, bytes]) -> str | None:
    """Channels' middleware would read the session on one thread that all sockets queue for."""
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    return cookies.get(settings.SESSION_COOKIE_NAME)

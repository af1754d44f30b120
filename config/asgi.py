"""The web process: pages, the API and sockets."""

import os
from collections.abc import Awaitable, Callable
from typing import Any

import django
from django.conf import settings

from config import celery  # noqa: F401 (hints are sent through it)
from config.operations.preparation import collect_static_files
from config.operations.server.proxies import client_address
from games.common.sockets import Channel

Application = Callable[[dict[str, Any], Channel, Channel], Awaitable[None]]


def _build() -> Application:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup(set_prefix=False)
    collect_static_files()

    # These import models, so only now.
    from config.operations.server import background
    from config.operations.server.requests import PooledHandler
    from config.sockets import sockets

    background.start()
    handlers: dict[str, Application] = {"http": PooledHandler(), "websocket": sockets}

    async def application(scope: dict[str, Any], receive: Channel, send: Channel) -> None:
        background.start_due_work()
        if settings.PROXIES and scope.get("client"):
            hops = (value for name, value in scope["headers"] if name == b"x-forwarded-for")
            forwarded_for = b",".join(hops).decode("latin-1")
            scope["client"] = client_address(scope["client"][0], forwarded_for, settings.PROXIES), 0
        await handlers[scope["type"]](scope, receive, send)

    return application


application = _build()

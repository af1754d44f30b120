"""The web process: pages, the API and sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler

from config import celery  # noqa: F401 (hints are sent through it)
from config.preparation import collect_static_files


def _build() -> ProtocolTypeRouter:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup(set_prefix=False)
    collect_static_files()

    from config.sockets import sockets  # imports models, so only now

    return ProtocolTypeRouter({"http": ASGIHandler(), "websocket": sockets})


application = _build()

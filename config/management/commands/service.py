import logging
import os
import threading
import warnings
from argparse import SUPPRESS, ArgumentParser
from importlib.metadata import version
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connections

from config.checks import warn_of_misspelt_settings
from config.management.address import add_address_options
from config.operations.supervisor import exit_with_parent

log = logging.getLogger("config.service")

# Limits for one PostgreSQL statement. The web's is shorter, as a player is waiting.
_WEB_STATEMENT_SECONDS, _STATEMENT_SECONDS = 8, 30


class Command(BaseCommand):
    help = "Runs one of the site's processes, for a process manager or a container."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", choices=["web", "worker", "hints", "beat"])
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)
        add_address_options(parser)

    def handle(self, *, name: str, host: str, port: int, supervised: bool, **options: Any) -> None:
        if supervised:
            exit_with_parent()
        else:
            _introduce(f"web on {host} port {port}" if name == "web" else name)
        _limit_statements(_WEB_STATEMENT_SECONDS if name == "web" else _STATEMENT_SECONDS)
        if name == "web":
            from config.operations.server import daphne  # installs Twisted's reactor

            daphne.run(host, port)
        else:
            _run_celery(name)


def _limit_statements(seconds: int) -> None:
    database = connections["default"]
    if database.vendor == "postgresql":
        from config.operations.postgresql.base import DatabaseWrapper

        assert isinstance(database, DatabaseWrapper)
        DatabaseWrapper.statement_seconds = seconds
        database.close_pool()


def _introduce(service: str) -> None:
    """Logs which database and queue are used, so that a missing variable is noticed."""
    log.info(
        "Kabale %s starts %s, with %s and %s",
        version("kabale"),
        service,
        f"SQLite in {settings.DATA_DIR}" if settings.EMBEDDED_DATABASE else "PostgreSQL",
        "Redis" if settings.REDIS_URL else "the file queue",
    )
    warn_of_misspelt_settings()


def _run_celery(name: str) -> None:
    from config.celery import app

    if name == "beat":
        app.start(["--quiet", "beat"])
        return
    os.nice(10 if name == "worker" else 2)  # solving gives way to players' moves
    queue = app.conf.task_default_queue
    if name == "hints":
        from games.common.queue import HINTS
        from games.hints import worker as hint_worker

        queue = HINTS
        threading.Thread(target=hint_worker.warm_up, daemon=True).start()
    # Celery's warning about root is for pickled tasks, and this worker takes only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    options = ["--pool=solo", "--without-gossip", "--without-mingle", f"--queues={queue}"]
    app.start(["--quiet", "worker", *options])

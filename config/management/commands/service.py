import logging
import os
import threading
import warnings
from argparse import SUPPRESS, ArgumentParser
from importlib.metadata import version
from typing import Any

from celery import Celery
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
        released = exit_with_parent() if supervised else None
        if not supervised:
            _introduce(f"web on {host} port {port}" if name == "web" else name)
        _limit_statements(_WEB_STATEMENT_SECONDS if name == "web" else _STATEMENT_SECONDS)
        if name == "web":
            from config.operations.server import daphne  # installs Twisted's reactor

            daphne.run(host, port)
        elif name == "beat":
            _run_beat()
        elif name == "hints":
            _run_hint_worker(released)
        else:
            _run_worker(released)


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


def _run_beat() -> None:
    from config.celery import app

    # Beat sends tasks by name. Importing them all would load the solver.
    app.conf.include = ["games.health.tasks"]
    app.start(["--quiet", "beat"])


def _run_hint_worker(released: threading.Event | None) -> None:
    from config.celery import app
    from games.common.queue import HINTS
    from games.deals import first_daily
    from games.hints import worker

    if released:
        first_daily.compile_solver()
        released.wait()
    os.nice(2)
    threading.Thread(target=worker.warm_up, daemon=True).start()
    _work(app, HINTS)


def _run_worker(released: threading.Event | None) -> None:
    from config.celery import app
    from games.deals import first_daily

    if released:
        first_daily.compile_all()
        released.wait()
    first_daily.make()
    os.nice(10)  # from here on, solving gives way to players' moves
    _work(app, app.conf.task_default_queue)


def _work(app: Celery, queue: str) -> None:
    # Celery's warning about root is for pickled tasks, and this worker takes only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # These are messages between workers, which nothing reads.
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--pool=solo", *quiet, f"--queues={queue}"])

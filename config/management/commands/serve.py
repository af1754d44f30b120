import multiprocessing
import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.utils.log import configure_logging

from config.checks import warn_of_misspelt_settings
from config.management.address import add_address_options
from config.operations.preparation import migrate_database, require_connection
from config.operations.supervisor import Child, Supervisor

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(BaseCommand):
    help = "Migrates, then runs Daphne, Celery workers and beat until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        configure_logging(settings.LOGGING_CONFIG, settings.LOGGING)
        supervisor = Supervisor()
        warn_of_misspelt_settings()
        port = _free_port(host, port)
        local = _EVERY_ADDRESS.get(host, host)
        url_host = f"[{local}]" if ":" in local else local
        if not os.environ.get("KABALE_HOSTS"):
            os.environ["KABALE_HOSTS"] = "*" if host in _EVERY_ADDRESS else url_host

        web = Child("web", [f"--host={host}", f"--port={port}"])
        worker, hints, beat = Child("worker"), Child("hints"), Child("beat")
        is_first_start = not any(settings.STATIC_ROOT.glob("*"))
        with ExitStack() as last, supervisor:
            supervisor.start(worker, hints)  # they compile the solver while the tables are made
            _migrate_apart()
            last.callback(_fold_log_into_database)
            worker.release()
            if not is_first_start:  # or it compiles the bots, which would slow the first page
                hints.release()
            supervisor.start(web, beat)
            while not _is_listening(local, port):
                # Once the site has served, it stays up with whatever parts of it can run.
                if web.keeps_failing:
                    raise CommandError("the web process keeps ending; the lines above say why")
                if not supervisor.watch(seconds=0.05):
                    return
            hints.release()
            self._announce(f"http://{url_host}:{port}/")
            while supervisor.watch():
                pass

    def _announce(self, url: str) -> None:
        self.stdout.write(f"Kabale is running at {url}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        if folder := settings.MAIL_FOLDER:
            self.stdout.write(f"No EMAIL_URL is set, so mail is saved in {folder}.")
        self.stdout.flush()


def _migrate_apart() -> None:
    """Migrates in a fork, so that this process never holds the site's models in memory."""
    fork = multiprocessing.get_context("fork").Process(target=_migrate)
    fork.start()
    fork.join()
    if fork.exitcode:
        sys.exit(1)


def _migrate() -> None:
    try:
        django.setup()
        migrate_database()
    except ImproperlyConfigured as error:
        sys.exit(f"kabale: {error}")
    connections.close_all()


def _fold_log_into_database() -> None:
    """Merges SQLite's write-ahead log into its file, by opening and closing the last connection."""
    if settings.EMBEDDED_DATABASE:
        require_connection()


def _free_port(host: str, port: int) -> int:
    """The port, once it is known to be free; 0 picks one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(
            f"cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from error


def _is_listening(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True

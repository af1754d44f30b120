import os
import signal
import socket
import threading
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from config.checks import warn_of_misspelt_settings
from config.management.address import add_address_options
from config.operations.preparation import migrate_database, require_connection
from config.operations.supervisor import Child

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(BaseCommand):
    help = "Migrates, then runs Daphne, Celery workers and beat until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: stopping.set())
        warn_of_misspelt_settings()
        port = _free_port(host, port)
        migrate_database()
        connections.close_all()

        local = _EVERY_ADDRESS.get(host, host)
        url_host = f"[{local}]" if ":" in local else local
        if not os.environ.get("KABALE_HOSTS"):
            os.environ["KABALE_HOSTS"] = "*" if host in _EVERY_ADDRESS else url_host

        web = Child("web", [f"--host={host}", f"--port={port}"])
        children = [web, Child("worker"), Child("hints"), Child("beat")]
        announced = False
        with ExitStack() as running:
            running.callback(_fold_log_into_database)
            for child in children:
                child.start()
                running.callback(child.stop)
            while not stopping.wait(0.1):
                for child in children:
                    child.restart_if_ended()
                # Once the site has served, it stays up with whatever parts of it can run.
                if web.keeps_failing and not announced:
                    raise CommandError("the web process keeps ending; the lines above say why")
                if not announced and _is_listening(local, port):
                    announced = True
                    self.stdout.write(f"Kabale is running at http://{url_host}:{port}/")
                    self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
                    if folder := settings.MAIL_FOLDER:
                        self.stdout.write(f"No EMAIL_URL is set, so mail is saved in {folder}.")
                    self.stdout.flush()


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

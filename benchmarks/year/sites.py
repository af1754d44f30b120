"""The filled sites. Each has a process of its own, so that they can be asked in turns."""

import os
import shutil
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import django
import psycopg
import time_machine

from tests.support.processes.servers import Postgres

# The clock of every site, so that a kept one is as it was filled. A Thursday, late in a month.
NOW = datetime(2026, 11, 26, 18, tzinfo=UTC)
TOKEN = "benchmark"


class Site:
    def __init__(self, folder: Path, players: int, server: Any = None, **environment: str) -> None:
        self.players, self.folder, self.server = players, folder / str(players), server
        self.environment = {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "KABALE_DATA_DIR": str(self.folder),
            "KABALE_TIME_ZONE": "UTC",
            "KABALE_RATE_LIMITS": "off",
            "KABALE_METRICS_TOKEN": TOKEN,
            "KABALE_GAMES": "",
            "REDIS_URL": "",
            "DATABASE_URL": server.url(f"year{players}") if server else "",
            # So that one process of the server does all the work, and its time can be read.
            "PGOPTIONS": "-c max_parallel_workers_per_gather=0",
        } | environment
        self._process = ProcessPoolExecutor(1, get_context("spawn"), _begin, (self.environment,))

    def call(self, function: str, *arguments: Any) -> Any:
        """Calls a function of this package, such as `timing:measure`, in the site's process."""
        return self._process.submit(_call, function, *arguments).result()

    def close(self) -> None:
        self._process.shutdown()

    def prepare(self) -> None:
        """Fills it, unless that has been done. PostgreSQL gets a copy of SQLite's rows."""
        mark = self.folder / ("filled-postgresql" if self.server else "filled-sqlite")
        if not mark.exists():
            print(f"Filling {mark.name[7:]} with {self.players:,} players", flush=True)
            if self.server:
                with closing(Site(self.folder.parent, self.players)) as source:
                    source.prepare()
                new_database(self.server, f"year{self.players}")
            else:
                shutil.rmtree(self.folder, ignore_errors=True)
            self.call("preparing:fill", self.players)
            mark.touch()
        self.call("preparing:bring_up_to_date")


def new_database(server: Any, name: str) -> str:
    with psycopg.connect(server.url("postgres"), autocommit=True) as connection:
        connection.execute(f"DROP DATABASE IF EXISTS {name}")
        connection.execute(f"CREATE DATABASE {name}")
    return str(server.url(name))


@contextmanager
def filled(folder: Path, sizes: list[int], on_postgresql: bool) -> Iterator[list[Site]]:
    with ExitStack() as running:
        server = None
        if on_postgresql:
            (folder / "postgresql").mkdir(mode=0o700, parents=True, exist_ok=True)
            server = Postgres(folder / "postgresql")
            running.callback(server.stop)
        sites = [running.enter_context(closing(Site(folder, size, server))) for size in sizes]
        for site in sites:
            site.prepare()
        yield sites


def _begin(environment: dict[str, str]) -> None:
    os.environ.update(environment)
    time_machine.travel(NOW, tick=False).start()
    django.setup()
    import_module("config.celery")  # or tasks would not go to the site's own queue


def _call(function: str, *arguments: Any) -> Any:
    return resolve_name(f"{__package__}.{function}")(*arguments)

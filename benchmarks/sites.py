"""Real sites for the benchmarks, started the way the tests start them."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import django
from platformdirs import user_cache_path

from tests.support.processes.programs import wait_for
from tests.support.processes.servers import Postgres, Redis
from tests.support.processes.site import Site

_IDLE_PERCENT = 5


def set_up_django() -> None:
    """Sets Django up in the benchmark's own process, on a temporary data folder."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()


@contextmanager
def empty_site(on_servers: bool, **environment: str) -> Iterator[Any]:
    """A site that has not been started, on SQLite or on its own PostgreSQL and Redis."""
    with ExitStack() as running:
        if on_servers:
            for name, server in (("DATABASE_URL", Postgres), ("REDIS_URL", Redis)):
                started = server()
                running.callback(started.remove)
                environment[name] = started.new_database()
        folder = running.enter_context(TemporaryDirectory())
        guards = {"KABALE_FAIR_PLAY": "off", "KABALE_RATE_LIMITS": "off"}
        yield running.enter_context(Site(folder, **guards | environment))


def kernels_folder() -> str:
    """Where compiled code is kept between runs."""
    return os.environ.get("NUMBA_CACHE_DIR") or str(user_cache_path("kabale") / "kernels")


@contextmanager
def supplied_site(games: str, on_servers: bool = False) -> Iterator[Any]:
    """A running `serve` whose workers have nothing left to do."""
    with empty_site(on_servers, KABALE_GAMES=games, NUMBA_CACHE_DIR=kernels_folder()) as site:
        site.start().wait_until_ready()
        wait_for(lambda: _is_idle(site), "the supply to finish", seconds=1200)
        yield site


def _is_idle(site: Any) -> bool:
    workers = [child for child in site.children() if {"worker", "hints"} & set(child.cmdline())]
    has_calendar = site.sql("SELECT count(*) FROM games_daily")[0][0] >= 31 * len(
        site.today()["games"]
    )
    return has_calendar and all(worker.cpu_percent(1) < _IDLE_PERCENT for worker in workers)

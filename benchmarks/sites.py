"""Real sites for the benchmarks, started the way the tests start them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

from tests.support.programs import wait_for
from tests.support.servers import Postgres, Redis
from tests.support.site import Site

_IDLE_PERCENT = 5


@contextmanager
def supplied_site(games: str, on_servers: bool = False) -> Iterator[Any]:
    """A running `serve` whose workers have nothing left to do."""
    with ExitStack() as running:
        environment = {
            "KABALE_GAMES": games,
            "NUMBA_CACHE_DIR": str(user_cache_path("kabale") / "kernels"),
        }
        if on_servers:
            for name, server in (("DATABASE_URL", Postgres), ("REDIS_URL", Redis)):
                started = server()
                running.callback(started.remove)
                environment[name] = started.new_database()
        site = running.enter_context(
            Site(running.enter_context(TemporaryDirectory()), **environment)
        )
        site.start().wait_until_ready()
        wait_for(lambda: _is_idle(site), "the supply to finish", seconds=1200)
        yield site


def _is_idle(site: Any) -> bool:
    workers = [child for child in site.children() if {"worker", "hints"} & set(child.cmdline())]
    has_calendar = site.sql("SELECT count(*) FROM games_daily")[0][0] >= 31 * len(
        site.today()["games"]
    )
    return has_calendar and all(worker.cpu_percent(1) < _IDLE_PERCENT for worker in workers)

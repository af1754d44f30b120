"""Real servers, a site that runs on them, and bots that play on it."""

from contextlib import ExitStack

import pytest

from tests.support.processes.bot import Bot
from tests.support.processes.servers import Postgres, Redis
from tests.support.processes.site import Site


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def redis_server():
    server = Redis()
    yield server
    server.remove()


@pytest.fixture(scope="session", params=["sqlite", "postgres-redis"])
def new_backend(request):
    """Gives the environment of an empty site, on each kind of storage in turn."""
    if request.param == "sqlite":
        return dict
    postgres, redis = map(request.getfixturevalue, ["postgres", "redis_server"])
    return lambda: {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.new_database()}


@pytest.fixture
def new_bot():
    with ExitStack() as bots:
        yield lambda site: bots.enter_context(Bot(site))


@pytest.fixture(scope="session")
def live_site(tmp_path_factory, new_backend):
    """Known deals as today's. It has no supply worker, whose solving no test waits for."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, KABALE_GAMES="penguin,australian", **new_backend()) as site:
        yield site.seed("penguin", "australian").add_service("service", "hints").start_web()


@pytest.fixture
def bot(live_site, new_bot):
    return new_bot(live_site)

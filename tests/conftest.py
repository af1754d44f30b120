from contextlib import ExitStack

import pytest
from hypothesis import settings

import config.celery  # noqa: F401 (else Celery would look for a broker of its own)
from tests.support.bot import Bot
from tests.support.servers import Postgres, Redis

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_SLOWEST_FIRST = "tabs", "browser", "live", "commands", "releases", "solver", "js", "security"
_TURNS = {folder: turn for turn, folder in enumerate(_SLOWEST_FIRST)}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a site go to one process, so it starts once and sees them in one order."""
    # The long groups start first, so that no process is left with one at the end.
    items.sort(key=lambda item: _TURNS.get(item.path.parent.name, len(_TURNS)))
    on_the_browsers_site = sorted(
        {item.path for item in items if {"browser", "site"} <= set(item.fixturenames)}
    )
    for item in items:
        group = f"{item.path.parent.name}.{item.path.stem}"
        if item.path.parent.name in ("live", "tabs"):
            group = item.path.parent.name
        elif item.path in on_the_browsers_site:
            group = f"browser{on_the_browsers_site.index(item.path) % 2}"
        item.add_marker(pytest.mark.xdist_group(group))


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

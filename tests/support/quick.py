"""`pytest --quick` leaves out the tests that need a browser or a server."""

import os

import pytest

_SERVER_FIXTURES = {"browser", "live_site", "new_backend", "new_bot", "postgres", "redis_server"}
_VARIABLE = "TESTS_ARE_QUICK"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run no browser and no server")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        os.environ[_VARIABLE] = "yes"
        slow = set(filter(_needs_a_server, items))
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


def _needs_a_server(item):
    database = item.callspec.params.get("each_database") if hasattr(item, "callspec") else None
    return _SERVER_FIXTURES.intersection([*item.fixturenames, database])


def skip_if_quick():
    """For a test that starts a server itself, which its fixtures do not show."""
    if _VARIABLE in os.environ:
        pytest.skip("needs a server")

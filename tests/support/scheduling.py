"""Orders the tests, groups them for xdist, and stops a shared site or browser after its tests."""

import pytest

# Session fixtures that tests in many folders share. Those with the longest groups come first.
_SHARED = "golf_site", "site", "browser", "live_site"
_SLOW_FOLDERS = "operations", "backups", "solver", "engine", "guards"
_running = {}


def _turn(item):
    turns = [name in item.fixturenames for name in _SHARED]
    turns += [item.path.parent.name == folder for folder in _SLOW_FOLDERS]
    return [*turns, True].index(True)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    _group(items)
    yield
    # The long groups start first, so that no process is left with one at the end. This comes
    # after the other plugins, since Django's puts the tests with a database first.
    items.sort(key=_turn)


def _group(items):
    """Tests that share a site go to one process, so it starts once and sees them in one order."""
    on_the_browsers_site = sorted(
        {item.path for item in items if {"browser", "site"} <= set(item.fixturenames)}
    )
    for item in items:
        group = f"{item.path.parent.name}.{item.path.stem}"
        if "golf_site" in item.fixturenames:
            group = "tabs"
        elif "live_site" in item.fixturenames:
            group = "live"
        elif item.path in on_the_browsers_site:
            group = f"browser{on_the_browsers_site.index(item.path) % 2}"
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_fixture_setup(fixturedef, request):
    if fixturedef.argname in _SHARED and fixturedef.scope == "session":
        _running[fixturedef] = request


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(nextitem):
    """Playwright keeps an event loop running, under which Django and `asyncio.run` refuse to work.

    So the browser stops when the next test needs none, and the sites stop with it.
    """
    needed = set(_SHARED).intersection(nextitem.fixturenames if nextitem else ())
    for fixturedef in list(_running):
        if fixturedef.argname not in needed and "browser" not in needed:
            fixturedef.finish(_running.pop(fixturedef))

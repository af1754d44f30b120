import gc
from datetime import UTC, datetime

import pytest
from hypothesis import settings

import config.celery  # noqa: F401 (else Celery would look for a broker of its own)

pytest_plugins = [
    "tests.support.quick",  # first, since the others import it
    "tests.support.browser.fixtures",
    "tests.support.browser.tab_fixtures",
    "tests.support.databases",
    "tests.support.own_rules",
    "tests.support.processes.fixtures",
    "tests.support.scheduling",
    "tests.fixtures",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(10_000)


def pytest_collection_finish():
    """Modules and tests last for the whole run, so the garbage collector need not walk them."""
    gc.freeze()


@pytest.fixture
def at_noon(time_machine):
    time_machine.move_to(datetime(2027, 1, 13, 12, tzinfo=UTC))

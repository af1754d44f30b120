"""Fixtures that the tests of several features use."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.common import queue
from tests.support.accounts import as_guest
from tests.support.careers import Calendar
from tests.support.staff import make_staff, signed_in


@pytest.fixture
def curator():
    return signed_in(make_staff())


@pytest.fixture
def moderator():
    return signed_in(make_staff("Moderator"))


@pytest.fixture
def guest(client):
    return as_guest(client, "Visitor")


@pytest.fixture
def calendar():
    return Calendar()


@pytest.fixture
def queued(monkeypatch):
    """Collects the arguments of each task, in place of sending it to a worker."""
    tasks = []
    monkeypatch.setattr(queue, "send", lambda task, *arguments, **_: not tasks.append(arguments))
    return tasks


@pytest.fixture
def count_queries():
    """Counts the queries for a page on its second visit, when the caches are filled."""

    def count_queries(client, path):
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    return count_queries


@pytest.fixture
def commits(monkeypatch):
    """A test's transaction never commits, so what waits for a commit is run at once."""
    monkeypatch.setattr("django.db.transaction.on_commit", lambda work, **_: work())

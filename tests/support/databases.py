"""Puts the test's own process on PostgreSQL. On SQLite, `select_for_update` does nothing."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Barrier

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection, connections, transaction
from django.test import override_settings

from config import environment
from games.common import db
from tests.support.processes.programs import wait_for
from tests.support.processes.site import copy_migrated_tables

_WAITING_FOR_US = "SELECT pid FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"

# For a test that cannot run twice in one process, such as one that uses up a rate limit.
on_sqlite_only = pytest.mark.parametrize("each_database", ["sqlite"], indirect=True)


@contextmanager
def _connected_to(url):
    with pytest.MonkeyPatch.context() as patch, override_settings(EMBEDDED_DATABASE=False):
        patch.setenv("DATABASE_URL", url)
        chosen = connections.configure_settings({"default": environment.database(Path())})
        patch.delenv("DATABASE_URL")
        patch.setitem(connections.settings, "default", chosen["default"])
        usual, own = connections["default"], connections.create_connection("default")
        connections["default"] = own
        ContentType.objects.clear_cache()
        try:
            yield
        finally:
            _disconnect_the_shared_threads()
            own.close()
            own.close_pool()
            connections["default"] = usual
            ContentType.objects.clear_cache()


def _disconnect_the_shared_threads():
    """Those of `in_thread` outlive a test, and would stay on its database."""
    all_are_here = Barrier(db.THREADS, timeout=60)

    def disconnect():
        for each in connections.all(initialized_only=True):
            each.close()
            del connections[each.alias]
        all_are_here.wait()

    for done in [db.threads.submit(disconnect) for _ in range(db.THREADS)]:
        done.result()


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """In a run of all the tests, each process starts from a copy of tables that are made once."""
    if is_copy := hasattr(request.config, "workerinput") and not request.config.getoption("quick"):
        copy_migrated_tables(connection.settings_dict["TEST"]["NAME"])
    return is_copy


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def each_database(request, django_db_setup):
    """Runs a module's `db` tests twice."""
    if request.param == "sqlite":
        yield
        return
    with request.getfixturevalue("postgres").passing_database() as url, _connected_to(url):
        yield


@pytest.fixture
def postgres_db(postgres, django_db_blocker):
    """An empty site in which transactions really commit, so that threads see each other's rows."""
    with postgres.passing_database() as url, _connected_to(url), django_db_blocker.unblock():
        yield


def overlap(first, second, before=None):
    """Calls `second` in another thread in the middle of `first`, and returns what both gave.

    `first` is held just before its commit, or before its first statement that starts with
    `before`. It goes on when `second` has ended or waits for a lock, so timing plays no part.
    """
    begun = []

    def call_second():
        try:
            return second()
        finally:
            connection.close()

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute(_WAITING_FOR_US)
            return cursor.fetchone()

    def hold():
        begun.append(thread.submit(call_second))
        wait_for(lambda: begun[0].done() or is_waiting(), "the second action")

    def hold_at_statement(execute, sql, *arguments):
        if not begun and sql.startswith(before):
            hold()
        return execute(sql, *arguments)

    with ThreadPoolExecutor(1) as thread:
        if before:
            with connection.execute_wrapper(hold_at_statement):
                result = first()
        else:
            with transaction.atomic():
                result = first()
                connection.check_constraints()  # as a commit does, which locks the rows referred to
                hold()
        return result, begun[0].result()

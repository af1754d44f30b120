"""What visitors and the log are told when a request fails."""

import logging
import shutil
import sqlite3
from types import SimpleNamespace
from unittest import mock

import psycopg
import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from config.faults import is_outage
from config.operations import probes
from config.operations.logs import OnceAMinute, shorten_outages
from games.health import status as health_status

CURSOR = "django.db.backends.base.base.BaseDatabaseWrapper.cursor"


def django_error(cause):
    error = OperationalError(str(cause))
    error.__cause__ = cause
    return error


def sqlite_error(path, statement):
    with pytest.raises(sqlite3.OperationalError) as raised:
        sqlite3.connect(path).execute(statement)
    return raised.value


UNREACHABLE = django_error(psycopg.OperationalError("connection refused\nIs it running?"))


def test_an_outage_is_told_from_a_fault_in_a_query(tmp_path):
    assert is_outage(UNREACHABLE)
    assert is_outage(django_error(psycopg.errors.AdminShutdown()))
    assert is_outage(django_error(sqlite_error(tmp_path / "gone" / "file", "SELECT 1")))
    assert not is_outage(django_error(psycopg.errors.DeadlockDetected()))
    assert not is_outage(django_error(sqlite_error(":memory:", "SELECT * FROM nothing")))
    assert not is_outage(None)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(UNREACHABLE, 503, "cannot answer just now"), (KeyError("secret"), 500, "on our side")],
)
def test_a_failed_request_gets_a_sentence_as_json_or_as_a_page(db, error, status, words):
    client = Client(raise_request_exception=False)
    with mock.patch(CURSOR, side_effect=error):
        page = client.get("/")
        client.cookies["sessionid"] = "a" * 32
        api = client.get("/api/v1/me/statistics")
    assert api.status_code == page.status_code == status
    assert words in api.json()["detail"] and words in page.text and "secret" not in page.text
    assert ("Retry-After" in api) == (status == 503)


def test_a_returning_player_waits_for_a_database_that_is_away_only_once(db):
    client = Client(raise_request_exception=False)
    client.cookies["sessionid"] = "a" * 32
    with mock.patch(CURSOR, side_effect=UNREACHABLE) as attempts:
        assert client.get("/api/v1/today").status_code == 503
    assert attempts.call_count == 1


def test_the_page_of_a_fault_is_in_the_visitors_language(db):
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=UNREACHABLE):
        assert "Försök igen" in Client(raise_request_exception=False).get("/sv/").text


def test_the_health_check_needs_no_host_name_or_session(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True
    client.cookies["sessionid"] = "a" * 32
    assert client.get("/healthz", headers={"Host": "172.18.0.5:8000"}).status_code == 200
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=UNREACHABLE):
        assert client.get("/healthz").status_code == 503


def test_asking_for_health_again_and_again_writes_once_a_second(client, db, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: moment)
    monkeypatch.setattr(probes, "time", clock)
    with CaptureQueriesContext(connection) as queries:
        for moment in (10, 10.1, 10.9, 11):
            assert client.get("/healthz").status_code == 200, moment
    assert [query["sql"].startswith("INSERT") for query in queries] == [True, False, False, True]


@pytest.mark.parametrize(("free", "status"), [(50 * 10**6, 200), (40_000, 503)])
def test_a_disk_that_fills_is_first_a_warning_and_then_not_healthy(
    client, db, monkeypatch, free, status
):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free))
    assert health_status.troubles(health_status.figures())[0].key == "disk"
    assert client.get("/healthz").status_code == status


def test_an_outage_takes_one_line_of_the_log_and_another_error_keeps_its_traceback():
    def logged(error):
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
        shorten_outages(record)
        return logging.Formatter().format(record)

    assert logged(UNREACHABLE) == "Failed (the database is unavailable: connection refused)"
    assert logged(KeyError(1)) == "Failed\nKeyError: 1"


def test_a_repeated_complaint_is_logged_once_a_minute():
    once, said = OnceAMinute(), [("away", 0), ("away", 59), ("other", 59), ("away", 60)]
    records = [logging.makeLogRecord({"msg": text, "created": at}) for text, at in said]
    assert list(map(once.filter, records)) == [True, False, True, True]

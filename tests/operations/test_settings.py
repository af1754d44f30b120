"""What an operator is told about a setting that is wrong."""

import re
import sqlite3

import pytest
from django.core.checks import run_checks
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.support.processes.programs import ROOT


def read_all(folder):
    environment.database(folder), environment.redis_url(), environment.proxies()
    return environment.hosts()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://kabale:hunter2@db:port/kabale"),
        ("DATABASE_URL", "postgres://kabale:hunter2/3@db/kabale"),
        ("DATABASE_URL", "postgres://kabale:2/hunter2@db/kabale"),
        ("DATABASE_URL", "postgres://kabale:hunter2@db"),
        ("REDIS_URL", "redis://:hunter2@redis:port/0"),
        ("REDIS_URL", "redis://:hunter2@redis/kabale"),
        ("KABALE_HOSTS", "https://example.org"),
        ("KABALE_HOSTS", "example.org,example.org:8443"),
        ("KABALE_HOSTS", "*.example.org"),
        ("KABALE_URL", "https://example.org:port"),
        ("KABALE_URL", "https://example.org/cards"),
        ("KABALE_PROXIES", "caddy"),
    ],
)
def test_a_malformed_setting_is_named_and_its_password_is_not(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read_all(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_the_site_answers_to_its_named_hosts_and_to_that_of_its_url(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres:///kabale?host=/run/postgresql")
    monkeypatch.setenv("REDIS_URL", "rediss://:a%2Fb@redis:6380/1?ssl_cert_reqs=required")
    monkeypatch.setenv("KABALE_HOSTS", ".example.org, [2001:db8::1]")
    monkeypatch.setenv("KABALE_URL", "https://example.net:8443/")
    assert read_all(tmp_path)[:3] == [".example.org", "[2001:db8::1]", "example.net"]


def test_an_sqlite_without_returning_is_refused_unless_it_is_not_used(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"needs 3\.35"):
        environment.database(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "postgres://db/kabale")
    assert environment.database(tmp_path)["NAME"] == "kabale"


def test_a_misspelt_setting_is_pointed_out_and_other_variables_are_not(monkeypatch):
    for name in ("KABALE_TIMEZONE", "KABALE_DOMAIN", "KABALE_PORT"):
        monkeypatch.setenv(name, "1")
    assert [each.msg for each in run_checks() if each.id == "kabale.W007"] == [
        "KABALE_TIMEZONE is not a setting. Did you mean KABALE_TIME_ZONE?"
    ]


def test_the_manual_lists_every_setting():
    page = (ROOT / "docs/operators/settings.md").read_text()
    first_cells = " ".join(re.findall(r"^\|(.*?)\|", page, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", first_cells)) == sorted(environment.NAMES)

"""The lock file, and the private parts of other libraries that the site depends on."""

import tomllib
from importlib import metadata
from pkgutil import resolve_name

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def applying(lines, extra=""):
    """The requirements that hold on this Python and this system, each with its name."""
    for each in map(Requirement, lines):
        if not each.marker or each.marker.evaluate({"extra": extra}):
            yield canonicalize_name(each.name), each


def test_the_lock_pins_exactly_what_the_project_needs():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pins = applying(line for line in lines if not line.startswith("#"))
    locked = {name: str(pin.specifier).removeprefix("==") for name, pin in pins}
    waiting = list(applying(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]))
    seen = set()
    while waiting:
        name, wanted = waiting.pop()
        assert name in locked and locked[name] in wanted.specifier, f"{wanted}: run scripts/lock"
        for extra in {"", *wanted.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += applying(metadata.requires(name) or [], extra)
    assert set(locked) == {name for name, _ in seen}, "run scripts/lock"


@pytest.mark.parametrize(
    "name",
    [
        "autobahn",
        "daphne",
        "django",
        "django-allauth",
        "django-ninja",
        "kombu",
        "numba",
        "psycopg",
        "twisted",
    ],
)
def test_a_library_whose_internals_we_use_has_an_upper_bound(name):
    assert "9999" not in dict(applying(PROJECT["dependencies"]))[name].specifier


@pytest.mark.parametrize(
    "method",
    [
        "allauth.account.adapter:DefaultAccountAdapter._get_login_attempts_cache_key",
        "django.db.backends.postgresql.base:DatabaseWrapper._configure_connection",
        "autobahn.websocket.protocol:pformat",
        "ninja.security:APIKeyCookie._get_key",
        "psycopg:Connection.wait",
        *(f"kombu.transport.virtual:Channel._{name}" for name in ("get", "put", "purge", "size")),
    ],
)
def test_an_internal_method_that_we_override_still_exists(method):
    """If it were removed, nothing would raise: our override would only stop being called."""
    assert callable(resolve_name(method))

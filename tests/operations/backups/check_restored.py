"""Runs inside a site that was restored from a release's backup, and checks that it is whole."""

import io
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.apps import apps
from django.db import IntegrityError, connections
from django.test import Client
from django.test.utils import override_settings, setup_test_environment

from accounts.models import Player
from config.operations.backups import archive, saving
from games.models import Deal, ProvedDeal
from games.models.deal_import import DealImport
from leaderboards.boards import recount
from leaderboards.models import FreezeStart, League
from tests.operations.backups import known
from tests.support import accounts
from tests.support.deals import KNOWN

DAY = known.MADE_AT.date()
# A later release has more of these.
_GROWING = ("auth.", "contenttypes.")
_UNHASHED = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}


def check(backup):
    setup_test_environment()
    _check_rows(Path(backup))
    with (
        time_machine.travel(known.MADE_AT + timedelta(days=2)),
        override_settings(STORAGES=_UNHASHED),
    ):
        _check_players()
        _check_admin()
        _check_going_on()
    _check_backup_amid_writes()


def _check_rows(backup):
    with backup.open("rb") as source:
        _, counts = archive.check(source)
    for label, count in counts.items():
        found = apps.get_model(label)._base_manager.count()
        assert found == count or (label.startswith(_GROWING) and found > count), label
    assert recount.differences() == []


def _browser(name):
    browser = Client()
    browser.cookies["sessionid"] = known.COOKIES[name]
    return browser


def _opened(browser, path):
    answer = browser.get(path)
    assert answer.status_code == 200, (path, answer.status_code)
    return answer


def _check_players():
    for name in (known.GUEST, known.ACCOUNT):
        assert _opened(_browser(name), "/api/v1/me").json()["name"] == name
    guest = _browser(known.GUEST)
    board = _opened(guest, f"/api/v1/leaderboards/penguin/{DAY}").json()
    assert [entry["name"] for entry in board["entries"]] == [known.GUEST, known.ACCOUNT]
    assert board["me"]["rank"] == 1
    medals = _opened(guest, f"/api/v1/standings/month/{DAY}/medals").json()
    assert [entry["name"] for entry in medals["entries"]] == [known.GUEST, known.ACCOUNT]
    assert FreezeStart.objects.count() == 1
    run = board["me"]["run"]
    assert _opened(guest, f"/api/v1/runs/{run}").json()["deck"] == KNOWN["penguin"][0]
    assert known.LEAGUE in _opened(guest, f"/leagues/{League.objects.get().key}/").text
    for path in (
        *("/", "/profile/", "/archive/", "/standings/", f"/penguin/daily/{DAY}/board/"),
        *(f"/runs/{run}/", f"/api/v1/analyses/{run}", f"/api/v1/recordings/{run}"),
        *("/api/v1/me/statistics", "/api/v1/me/export"),
    ):
        _opened(guest, path)
    _opened(_browser(known.ACCOUNT), "/api/v1/me/export")
    assert accounts.sign_in(Client(), known.EMAIL, known.PASSWORD).status_code == 200


def _check_admin():
    curator = _browser("curator")
    for path in ("", "games/deal/", "games/deed/"):
        _opened(curator, f"/admin/{path}")
    summary = _opened(curator, f"/admin/games/dealimport/{DealImport.objects.get().pk}/change/")
    assert "1 added, 1 unwinnable, 1 not read" in summary.text
    assert Deal.objects.get(number=1).note == known.NOTE


def _check_going_on():
    deleted = Player.objects.latest("pk").pk + 1
    assert accounts.as_guest(Client(), "Newcomer").pk > deleted
    with pytest.raises(IntegrityError, match="cannot go to free play"):
        ProvedDeal.objects.exclude(daily=None).update(is_public=True)


def _check_backup_amid_writes():
    other = connections.create_connection("default")

    class Interrupted(io.BytesIO):
        def write(self, data):
            with other.cursor() as cursor:
                cursor.execute("DELETE FROM games_hint")
            return super().write(data)

    assert saving.save(Interrupted())["games.hint"] == 1
    assert not apps.get_model("games.hint").objects.exists()
    other.close()

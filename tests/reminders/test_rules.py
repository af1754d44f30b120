"""Where a reminder may go, and when. Nothing here sends anything."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from games.reminders import hours
from games.reminders.services import allowed_origin


@pytest.mark.parametrize(
    ("origin", "rest"),
    [
        ("https://fcm.googleapis.com", "/fcm/send/a:b-c_d"),
        ("https://fcm.googleapis.com", ":443/wp/a"),
        ("https://updates.push.services.mozilla.com", "/wpush/v2/gAAA="),
        ("https://web.push.apple.com", "/QG"),
        ("https://wns2-db5p.notify.windows.com", "/w/?token=BQ%2b"),
    ],
)
def test_the_known_services_are_allowed(origin, rest):
    assert allowed_origin(origin + rest, []) == origin


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://notfcm.googleapis.com/a",
        "https://user:secret@fcm.googleapis.com/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\.fcm.googleapis.com/a",
        "https://example.org#.fcm.googleapis.com/a",
        "https://example.org/fcm.googleapis.com/",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com./a",
        "https://127.0.0.1/a",
        "https://sub.push.example.org/a",
        "https://push.example.org:8443/a",
        "",
    ],
)
def test_any_other_address_is_refused(endpoint):
    assert allowed_origin(endpoint, ["https://push.example.org"]) is None


def test_the_operator_can_name_more_services(monkeypatch):
    monkeypatch.setenv("KABALE_PUSH_HOSTS", "Push.example.org:443, http://127.0.0.1:81/")
    named = environment.push_hosts()
    assert allowed_origin("https://push.example.org/a", named) == "https://push.example.org"
    assert allowed_origin("http://127.0.0.1:81/a", named) == "http://127.0.0.1:81"
    assert allowed_origin("http://127.0.0.1:82/a", named) is None
    for wrong in ("http://push.example.org", "*.example.org", "example.org/push", "a@example.org"):
        monkeypatch.setenv("KABALE_PUSH_HOSTS", wrong)
        with pytest.raises(ImproperlyConfigured, match="KABALE_PUSH_HOSTS"):
            environment.push_hosts()


@pytest.mark.parametrize("zone", ["Europe/Stockholm", "America/Santiago", "Australia/Lord_Howe"])
@pytest.mark.parametrize("hour", [0, 2, 19, 23])
def test_each_day_of_a_year_has_one_time_by_the_players_clock(zone, hour):
    times = [hours.following(hour, zone, datetime(2027, 1, 1, tzinfo=UTC))]
    for _ in range(365):
        times.append(hours.following(hour, zone, times[-1], sent_at=times[-1]))
    local = [at.astimezone(ZoneInfo(zone)) for at in times]
    assert {b.date() - a.date() for a, b in pairwise(local)} == {timedelta(days=1)}
    # Daylight saving skips the hour once a year at most.
    assert sum((at.hour, at.minute) != (hour, 0) for at in local) <= 1
    assert all(hours.latest(hour, zone, at + timedelta(minutes=59)) == at for at in times)

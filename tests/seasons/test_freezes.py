"""`Calendar.live` explains the letters."""

from datetime import timedelta

import pytest

from games.common import days
from leaderboards.models import FreezeStart
from leaderboards.profiles import streaks
from tests.support.boards import set_void
from tests.support.careers import as_guest

pytestmark = pytest.mark.usefixtures("db", "at_noon")

WEEK = "W" * 7


@pytest.fixture
def player(client):
    return as_guest(client)


def figures(streak):
    return streak.current, streak.longest, streak.freezes, streak.freezes_spent


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("WWWWWW.W", (1, 6, 0, 0)),
        (WEEK + ".", (7, 7, 1, 0)),
        (WEEK + ".W", (8, 8, 0, 1)),
        (WEEK + "AW", (8, 8, 0, 1)),
        (WEEK + "..W", (1, 7, 0, 0)),
        (WEEK + "v W", (8, 8, 1, 0)),
        (WEEK + "WWW.WWWW", (14, 14, 0, 1)),
        (WEEK * 3, (21, 21, 2, 0)),
        (WEEK * 2 + ".gW", (15, 15, 0, 2)),
    ],
)
def test_seven_days_earn_a_freeze_which_saves_a_missed_day(calendar, player, history, expected):
    calendar.live(player, "penguin", history)
    assert figures(streaks.overall(player)) == expected
    assert streaks.by_game(player, ["penguin"])["penguin"] == streaks.overall(player)


@pytest.mark.parametrize(("ago", "expected"), [(2, (2, 7, 0, 0)), (3, (9, 9, 0, 1))])
def test_no_day_before_the_upgrade_earns_a_freeze(calendar, player, ago, expected):
    calendar.live(player, "penguin", WEEK + ".WW")
    FreezeStart.objects.create(date=days.today() - timedelta(days=ago))
    assert figures(streaks.overall(player)) == expected


def test_a_spent_freeze_is_shown_and_comes_back_if_the_day_is_voided(client, calendar, player):
    calendar.live(player, "penguin", WEEK + ".W")
    page = client.get("/profile/").text
    assert "A freeze saved your streak" in page and "1 used" in page
    assert client.get("/api/v1/me/calendar/2027-01").json()[11]["is_frozen"]
    set_void(calendar.daily("penguin", ago=1), "Leaked")
    assert client.get("/api/v1/dailies/penguin/2027-01-13").json()["freezes"] == 1
    assert client.get("/api/v1/me/profile").json()["streak"]["freezes_spent"] == 0

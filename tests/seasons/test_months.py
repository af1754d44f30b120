"""Trophies, made-up days and the calendar. `Calendar.live` explains the letters."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from accounts.guests.merging import merge
from accounts.players import create_guest
from games.common import days
from games.models import Run
from leaderboards.profiles import streaks
from leaderboards.seasons import months
from tests.support.boards import make_account
from tests.support.careers import as_guest

pytestmark = pytest.mark.usefixtures("db", "at_noon")


@pytest.fixture
def player(client):
    return as_guest(client)


def figures(player, day=None):
    month = months.of(player, day or days.today())
    return month.days, month.trophy, month.next_trophy


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("..g", (0, None, 10)),
        ("WLAHSV.gv", (6, None, 10)),
        ("W" * 10, (10, "bronze", 20)),
        ("W" * 15, (13, "bronze", 20)),
    ],
)
def test_any_win_completes_its_day(calendar, player, history, expected):
    calendar.live(player, "penguin", history)
    assert figures(player) == expected


def test_every_day_leaves_out_voided_days_and_days_without_a_deal(calendar, player, time_machine):
    time_machine.move_to(datetime(2027, 2, 28, 12, tzinfo=UTC))
    calendar.live(player, "penguin", "W" * 20 + "vV " + " " * 5)
    calendar.live(player, "golf", "WWWW.")
    assert figures(player) == (25, "silver", 26)
    calendar.live(player, "golf", "W")
    assert figures(player) == (26, "gold", None)


def test_a_past_month_keeps_its_trophy_on_the_profile(client, calendar, player, time_machine):
    calendar.live(player, "penguin", "W" * 10)
    time_machine.shift(timedelta(days=20))
    assert figures(player, date(2027, 1, 1)) == (10, "bronze", None)
    shelf = client.get("/profile/").text.partition("shelf")[2]
    assert "Bronze trophy" in shelf and "?month=2027-01#month" in shelf


@pytest.mark.parametrize(
    ("began", "ended", "counts"),
    [((22, 0), (22, 30), 1), ((22, 59), (23, 30), 1), ((23, 1), (23, 5), 0)],
)
def test_a_day_is_made_up_until_its_month_ends_in_the_sites_zone(
    calendar, player, settings, began, ended, counts
):
    settings.TIME_ZONE = "Europe/Stockholm"
    [run] = calendar.live(player, "penguin", "A.")
    began, ended = (datetime(2027, 1, 31, *time, tzinfo=UTC) for time in (began, ended))
    Run.objects.filter(pk=run.pk).update(started_at=began, finished_at=ended)
    assert months.of(player, days.today()).days == counts


def test_a_made_up_day_gives_no_rank_and_no_streak(client, calendar, player):
    calendar.live(player, "penguin", "WAW")
    own = client.get("/api/v1/dailies/penguin/2027-01-12").json()
    assert (own["month"], own["me"]["rank"]) == ({"days": 3, "next_trophy": 10}, None)
    assert streaks.overall(player).current == 1
    assert client.get("/api/v1/me/calendar/2027-01").json()[11]["is_made_up"]


def test_a_merge_adds_the_days_up(calendar):
    guest, account = create_guest(), make_account()
    calendar.live(guest, "penguin", "WW.")
    calendar.live(account, "penguin", ".WW")
    merge(guest=guest, into=account)
    assert figures(account) == (3, None, 10)


def test_the_calendar_leads_to_a_deal_that_can_still_be_won(client, calendar, player):
    calendar.live(player, "penguin", "W.g..")
    calendar.live(player, "golf", "WWg.gW ")
    calendar.live(player, "australian", "..")
    missed = re.findall(r'class="day missed" href="(.*?)"', client.get("/profile/").text)
    assert missed == ["/golf/daily/2027-01-10/"]
    calendar.daily("australian", ago=2)
    assert 'missed" href="/australian/daily/2027-01-11/"' in client.get("/profile/").text
    assert client.get("/archive/?game=penguin").text.count("Make up") == 1

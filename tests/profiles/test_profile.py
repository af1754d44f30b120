from datetime import timedelta

import pytest

from accounts.players import create_guest
from games.common import days
from games.models import Daily, Run, Sighting
from games.runs import ranking
from tests.support.careers import as_guest
from tests.support.deals import make_result

pytestmark = pytest.mark.usefixtures("db", "at_noon")


@pytest.fixture
def player(client):
    return as_guest(client)


def api(client, path):
    answer = client.get(f"/api/v1/{path}")
    assert answer.status_code == 200
    return answer.json()


def change(model, pk, **fields):
    model.objects.filter(pk=pk).update(**fields)
    ranking.current().sync(Run.objects.all())


def test_a_newcomer_gets_a_welcome_and_empty_lists_and_no_guest_is_made(client):
    assert "Your story starts with one win" in client.get("/profile/").text
    assert api(client, "me/profile")["name"] is None
    assert api(client, "me/percentiles") == api(client, "me/runs")["runs"] == []
    assert not any(day["won"] for day in api(client, "me/calendar/2027-01"))
    assert "sessionid" not in client.cookies


def test_the_best_time_is_the_fastest_honest_one_on_the_day(client, calendar, player):
    calendar.live(player, "golf", "AHS   ", ms=1000)
    [hinted] = calendar.live(player, "golf", "W  ", ms=2000)
    change(Run, hinted.pk, assisted=True)
    [best] = calendar.live(player, "golf", "W ", ms=30_000)
    calendar.live(player, "golf", "W", ms=40_000)
    [golf] = api(client, "me/profile")["games"]
    assert (golf["best"]["run"], golf["won"], golf["streak"]["current"]) == (best.key, 5, 5)
    page = client.get("/profile/").text
    assert "0:30.00" in page
    assert f'href="/runs/{best.key}/analysis/"' in page


def test_the_calendar_tells_wins_from_archive_wins_and_voided_days(client, calendar, player):
    calendar.live(player, "penguin", "WAvgW")
    calendar.live(player, "golf", "W")
    month = api(client, "me/calendar/2027-01")
    assert len(month) == 13
    assert [(day["won"], day["won_in_archive"], day["is_excused"]) for day in month[-5:]] == [
        (["penguin"], [], False),
        ([], ["penguin"], False),
        ([], [], True),
        ([], [], False),
        (["golf", "penguin"], [], False),
    ]
    assert api(client, "me/calendar/2027-01?game=golf")[-1]["won"] == ["golf"]


def test_months_go_back_as_far_as_the_first_daily(client, calendar, player):
    calendar.live(player, "penguin", "W" + " " * 20)
    for page in ("/profile/", "/archive/"):
        assert 'href="?month=2026-12#month" rel="prev"' in client.get(page).text
        earliest = client.get(f"{page}?month=2001-05").text
        assert "December 2026" in earliest
        assert 'rel="prev"' not in earliest


def test_the_chart_follows_the_share_of_winners_beaten(client, calendar, player):
    calendar.live(player, "penguin", "WLWW")
    for ago, rivals in [(3, [1, 2]), (1, [1, 70_000, 80_000, 90_000])]:
        for ms in rivals:
            make_result(calendar.daily("penguin", ago), ms)
    assert [mark["percentile"] for mark in api(client, "me/percentiles")] == [0, 75, 100]
    # The lone win is left out, so the chart ends with the one before it.
    assert 'cx="100.00%" cy="25%"' in client.get("/sv/profile/").text


def test_recent_runs_come_a_page_at_a_time(client, calendar, player):
    runs = calendar.live(player, "penguin", "WgW")
    first, second = (api(client, f"me/runs?limit=2&offset={offset}") for offset in (0, 2))
    assert [run["run"] for run in first["runs"] + second["runs"]] == [r.key for r in runs[::-1]]
    assert (first["has_more"], second["has_more"]) == (True, False)


def test_the_archive_has_past_days_with_their_public_winners_and_my_result(
    client, calendar, player
):
    calendar.live(player, "penguin", "W.W")
    calendar.daily("penguin", ago=-1)
    daily = calendar.daily("penguin", ago=2)
    change(Daily, daily.pk, title="<b>Twelfth</b>")
    shy = create_guest()
    shy.is_hidden = True
    shy.save()
    make_result(daily, 1000, player=shy)
    winner = make_result(daily, 2000).player

    unplayed, played = api(client, "archive/penguin/2027-01")
    assert (unplayed["date"], unplayed["winner"], unplayed["me"]) == ("2027-01-12", None, None)
    assert (played["winner"]["name"], played["me"]["rank"]) == (winner.name, 2)
    assert api(client, f"archive/{daily.date}") == [played]
    assert api(client, f"archive/{days.today() + timedelta(days=1)}") == []
    page = client.get("/archive/").text
    assert f'href="/penguin/daily/{daily.date}/board/"' in page
    assert "&lt;b&gt;Twelfth" in page
    assert shy.name not in page


@pytest.mark.parametrize("path", ["/", "/profile/", "/archive/", "/penguin/daily/"])
def test_a_longer_history_takes_no_more_queries(client, calendar, player, count_queries, path):
    calendar.live(player, "penguin", "WW")
    few = count_queries(client, path)
    calendar.live(player, "penguin", "WWgWAW  ")
    calendar.live(player, "golf", "WWW")
    assert count_queries(client, path) == few


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/profile/?game=chess", 404),
        ("/profile/?page=0", 404),
        ("/profile/?page=99999", 200),
        ("/archive/?month=2027-13", 404),
        ("/archive/?month=2999-12", 200),
        ("/archive/?day=%00", 404),
        ("/archive/?day=0001-01-01", 200),
        ("/api/v1/me/runs?game=%00", 404),
        (f"/api/v1/me/runs?offset={10**30}", 422),
        ("/api/v1/me/calendar/0000-01", 422),
        ("/api/v1/archive/chess/2027-01", 404),
        ("/api/v1/dailies/penguin/2027-01-14", 404),
    ],
)
def test_odd_addresses_get_a_plain_answer(client, calendar, player, path, status):
    calendar.live(player, "penguin", "W")
    assert client.get(path).status_code == status


@pytest.mark.parametrize(
    ("letter", "reason", "words"),
    [
        ("L", "late", "the board closed"),
        ("A", "archive", "counts for the trophy"),
        ("H", "held", "faster than hands can move"),
        ("V", "voided", "this day is voided"),
    ],
)
def test_an_unranked_win_says_why(client, calendar, player, letter, reason, words):
    [run] = calendar.live(player, "penguin", f"{letter} ")
    assert api(client, f"dailies/penguin/{run.daily.date}")["unranked"] == reason
    assert words in client.get(f"/penguin/daily/{run.daily.date}/").context["unranked"]


def test_a_curator_and_a_banned_player_are_told_before_they_start(client, calendar, player):
    def obstacle():
        page = client.get("/penguin/daily/").text
        return page.partition('id="obstacle"')[2].partition("</li>")[0]

    daily = calendar.daily("penguin")
    assert obstacle() == ""
    change(type(player), player.pk, is_banned=True)
    assert "banned" in obstacle()
    Sighting.objects.create(player=player, deal=daily.deal)
    assert "seen this deal as a curator" in obstacle()


def test_a_days_title_and_void_reason_are_shown_as_text(client, calendar):
    change(Daily, calendar.daily("penguin").pk, title="<i>Jul</i>", void_reason="It leaked & so")
    offer = api(client, "today")["games"][0]
    assert (offer["title"], offer["void_reason"]) == ("<i>Jul</i>", "It leaked & so")
    for path in ("/", "/penguin/daily/"):
        page = client.get(path).text
        assert "&lt;i&gt;Jul&lt;/i&gt;" in page
        assert "It leaked &amp; so" in page


def test_pages_kept_for_offline_use_are_the_same_for_everyone(client, calendar):
    anonymous = client.get("/statistics/").text
    calendar.live(as_guest(client), "penguin", "WW")
    assert client.get("/statistics/").text == anonymous
    assert "2 days in a row" in client.get("/").text

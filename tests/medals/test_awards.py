import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.players import create_guest
from games.medals import awards
from games.models import Daily, Run, Sighting
from tests.support.boards import set_player, set_void
from tests.support.deals import deciding_line, make_daily, make_result, start_run
from tests.support.ended_runs import end_run
from tests.support.medals import BRONZE, GOLD, SILVER, set_times
from tests.support.pages import words

pytestmark = pytest.mark.usefixtures("db", "at_noon")

TODAY = "/api/v1/dailies/penguin/2027-01-13"


@pytest.fixture
def daily(calendar):
    return set_times(calendar.daily("penguin"))


def award_of(run):
    return awards.of([run.pk]).get(run.pk)


def test_the_times_are_shown_before_start(client, daily):
    assert client.get(TODAY).json()["medals"] == {"gold": GOLD, "silver": SILVER, "bronze": BRONZE}
    assert "Gold 1:00 Silver 1:30 Bronze 2:30" in words(client.get("/penguin/daily/"))
    assert "Guld 1:00 Sølv 1:30 Bronze 2:30" in words(client.get("/da/penguin/daily/"))


@pytest.mark.parametrize(
    ("ms", "medal", "next_medal", "missed_by"),
    [
        (GOLD, "gold", None, None),
        (GOLD + 1, "silver", "gold", 1),
        (SILVER + 500, "bronze", "silver", 500),
        (BRONZE, "bronze", "silver", BRONZE - SILVER),
        (BRONZE + 7000, None, "bronze", 7000),
    ],
)
def test_a_win_earns_the_best_medal_whose_time_it_meets(
    client, guest, daily, ms, medal, next_medal, missed_by
):
    make_result(daily, ms, player=guest)
    award = client.get(TODAY).json()["me"]["award"]
    assert [award[key] for key in ("medal", "next_medal", "missed_by")] == [
        *(medal, next_medal, missed_by)
    ]
    counts = client.get("/api/v1/me/profile").json()["medals"]
    assert counts == {name: int(name == medal) for name in ("gold", "silver", "bronze")}


@pytest.mark.parametrize(
    ("change", "keeps_it"),
    [
        ({"assisted": True}, False),
        ({"review": "held"}, False),
        ({"review": "hidden"}, False),
        ({"is_spare": True}, False),
        ({"status": "given_up"}, False),
        ({"timing": "archive", "assisted": True}, False),
        ({"timing": "archive", "review": "hidden"}, False),
        ({"review": "flagged"}, True),
        ({"review": "cleared"}, True),
        ({"timing": "late"}, True),
        ({"timing": "archive"}, True),
        ({"is_spare": True, "keeps_rank": True}, True),
    ],
    ids=str,
)
def test_which_runs_earn_a_medal(daily, change, keeps_it):
    run = make_result(daily, GOLD)
    Run.objects.filter(pk=run.pk).update(**change)
    assert bool(award_of(run)) == bool(awards.hauls(daily.runs.all(), by="daily")) == keeps_it


def test_a_voided_day_or_a_seen_deal_earns_none_but_a_ban_takes_none_away(daily):
    run = make_result(daily, GOLD)
    set_void(daily, "The deal leaked.")
    assert award_of(run) is None
    set_void(daily, "")
    set_player(run.player, is_banned=True)
    assert award_of(run).medal == "gold"
    Sighting.objects.create(player=run.player, deal=daily.deal)
    Sighting.objects.update(seen_at=run.started_at)
    assert award_of(run) is None


@pytest.mark.parametrize("taking_back", [None, "undo", "restart"])
def test_no_undo_is_read_from_the_moves(daily, taking_back):
    line = deciding_line("penguin")
    run = end_run(start_run(daily), [line[0], taking_back, *line] if taking_back else line)
    assert ("no_undo" in award_of(run).marks) == (taking_back is None)


def test_under_par_takes_fewer_moves_than_par(daily):
    level, under = (make_result(daily, GOLD, moves=daily.deal.par - less) for less in (0, 1))
    assert ["under_par" in award_of(run).marks for run in (level, under)] == [False, True]


def test_a_personal_best_beats_every_earlier_best_time_of_its_variant(calendar):
    player, now = create_guest(), timezone.now()
    make_result(calendar.daily("golf", 9), 1, player=player, finished_at=now - timedelta(days=9))
    history = [
        (80, {}, True),
        (80, {}, False),
        (10, {"assisted": True}, False),
        (20, {"review": "held"}, False),
        (30, {"timing": "archive"}, False),
        (70, {}, True),
        (75, {}, False),
        (60, {}, True),
    ]
    runs = []
    for ago, (seconds, change, _) in zip(range(8, 0, -1), history, strict=True):
        daily, then = calendar.daily("penguin", ago), now - timedelta(days=ago)
        runs.append(make_result(daily, 1000 * seconds, player=player, finished_at=then))
        Run.objects.filter(pk=runs[-1].pk).update(**change)
    bests = [bool(award_of(run)) and "personal_best" in award_of(run).marks for run in runs]
    assert bests == [is_best for *_, is_best in history]


def test_a_win_from_before_the_times_were_set_gets_its_medal_afterwards(client, guest):
    daily = make_daily("penguin")
    assert "still being worked out" in client.get("/penguin/daily/").text
    make_result(daily, SILVER, player=guest)
    answer = client.get(TODAY).json()
    assert (answer["medals"], answer["me"]["award"]["medal"]) == (None, None)
    assert "Gold 0 Silver 0 Bronze 0" in words(client.get("/profile/"))
    set_times(daily)
    assert "Gold 0 Silver 1 Bronze 0" in words(client.get("/profile/"))


def test_every_page_names_the_medal_and_the_gap_to_the_next(client, guest, calendar):
    runs = calendar.live(guest, "penguin", "AWW", ms=GOLD + 1)
    calendar.live(guest, "golf", "W", ms=GOLD)
    set_times(*Daily.objects.all())
    assert "Silver medal 1:00.00" in words(client.get("/"))

    profile = words(client.get("/profile/"))
    assert "Gold 1 Silver 2 Bronze 0 And 1 medal from the archive." in profile
    assert "11 : Made up Silver medal 12 : Won Silver medal 13 : Won Gold medal" in profile
    archive = words(client.get("/archive/?game=penguin"))
    for page in (profile, archive):
        assert "Silver medal 1:00.00" in page
        assert "0:00.01 short of gold" in page
        assert "No undo" in page

    shared = client.get(f"/penguin/daily/?by={runs[-1].key}").context["shared"]
    assert shared.remarks == ("Silver medal", "2 days in a row")


def test_curators_see_the_real_times_beside_the_medal_times(curator, daily):
    for ms in (50_000, 70_000, 80_000, 200_000):
        make_result(daily, ms)
    make_result(daily, 1000, assisted=True)
    set_player(make_result(daily, 2000).player, is_banned=True)
    Run.objects.filter(pk=make_result(daily, 3000).pk).update(timing="archive")

    page = curator.get(f"/admin/games/daily/{daily.pk}/change/", follow=True).text
    card = " ".join(re.sub("<[^>]+>", " ", page.split('id="medals">')[1]).split())
    assert "Gold 1:00 1 25% Silver 1:30 2 75% Bronze 2:30 0 75% None Slower 1" in card
    assert "Wins without a hint 4 Their best time 0:50 Their median time 1:15" in card

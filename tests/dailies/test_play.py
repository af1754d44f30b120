"""The Play tab, and the next step on a result."""

import time

import pytest

from frontend import navigation
from games.freeplay import results
from games.models import Run
from games.models.analysis import Analysis
from games.models.copying import ShownLine
from games.replays import analysis_worker
from leaderboards.leagues import leagues
from leaderboards.profiles import agenda
from tests.support.deals import (
    FREE,
    deciding_line,
    make_free_deal,
    make_result,
    start_run,
)
from tests.support.ended_runs import end_run
from tests.support.medals import GOLD, set_times
from tests.support.pages import words

GAMES = ["penguin", "australian", "klondike", "klondike3", "golf"]


@pytest.fixture(autouse=True)
def todays(db, at_noon, settings, calendar):
    settings.GAMES = GAMES
    return {game: set_times(calendar.daily(game)) for game in GAMES}


def own_games(client):
    return [tile["variant"].slug for tile in client.get("/").context["own_tiles"]]


def test_a_newcomer_gets_the_first_two_games(client, settings):
    assert own_games(client) == ["penguin", "australian"]
    settings.GAMES = GAMES[2:]
    assert own_games(client) == ["klondike", "golf"]


def test_a_regular_gets_the_games_of_the_last_week_in_which_they_played(
    client, guest, calendar, time_machine
):
    today = time.time()
    for ago, game in [(30, "penguin"), (20, "golf"), (19, "australian")]:
        time_machine.move_to(today - ago * 86_400)
        if game == "golf":
            deal, moves = make_free_deal(game), FREE[game][1]
            results.record(player=guest, key="a" * 32, deal=deal, moves=moves, ms=1, assisted=False)
        else:
            start_run(calendar.daily(game), guest)
    time_machine.move_to(today)
    assert own_games(client) == ["australian", "golf"]
    assert "0 of 2 done today" in words(client.get("/"))


def test_a_run_in_progress_comes_before_the_next_deal(client, guest, todays):
    start_run(todays["golf"], guest)
    assert "Resume: Golf" in words(client.get("/"))


def test_a_game_with_no_deal_today_is_on_no_agenda(guest):
    assert agenda.of(guest, ready=["australian", "golf"]).games == ["australian"]


def test_a_result_leads_to_the_next_deal_and_the_last_to_the_days_card(client, guest, todays):
    make_result(todays["penguin"], GOLD, player=guest)
    assert "Next: Australian Patience (1 of 2 done)" in words(client.get("/penguin/daily/"))
    assert "Your day is done" not in words(client.get("/"))

    end_run(start_run(todays["australian"], guest), [])
    for path in ("/", "/australian/daily/"):
        page = client.get(path)
        assert "Your day is done" in words(page)
        assert page.context["day"].text.splitlines() == [
            *("Kabale · 13 Jan 2027", "🥇 Penguin 1:00", "🏳️ Australian Patience"),
            "🔥 1 day in a row",
        ]


def test_giving_up_tells_how_far_they_came_and_how_the_others_did(client, guest, todays):
    daily, line = todays["golf"], deciding_line("golf")
    end_run(start_run(daily, guest), [*line[:-1], "restart"])
    assert "starters" not in words(client.get("/golf/daily/"))
    end_run(start_run(daily), line, [5000 * n + n * n for n in range(1, len(line) + 1)])
    Run.objects.filter(pk=end_run(start_run(daily), line).pk).update(review=Run.Review.HELD)
    page = words(client.get("/golf/daily/"))
    assert "You came 97% of the way 1 of 3 starters has won it." in page


def test_an_analysis_without_lines_shows_none_of_an_open_daily(client, guest, todays):
    run = end_run(start_run(todays["golf"], guest), deciding_line("golf")[:3])
    analysis = Analysis.objects.create(run=run)
    while analysis.report is None:
        analysis_worker.take_turn(analysis.pk, analysis.turn)
        analysis.refresh_from_db()
    path = f"/api/v1/analyses/{run.key}"
    assert client.get(f"{path}?lines=false").json()["report"]["way_on"] == []
    assert not ShownLine.objects.exists()
    assert client.get(path).json()["report"]["way_on"]


def test_a_regular_sees_their_place_in_their_league(client, guest, todays):
    rival = make_result(todays["penguin"], GOLD).player
    make_result(todays["penguin"], GOLD + 1, player=guest)
    leagues.join(player=guest, league=leagues.create(player=rival, name="<Klubben>"))
    assert "&lt;Klubben&gt;: 2 of 2" in client.get("/").text


@pytest.mark.parametrize(
    ("path", "tab"),
    [
        *((path, "Play") for path in ["/", "/archive/", "/golf/daily/"]),
        *((path, "Learn") for path in ["/learn/", "/puzzles/"]),
        *((path, "Compete") for path in ["/compete/", "/standings/", "/leagues/", "/races/"]),
        *((path, "Me") for path in ["/profile/", "/statistics/", "/account/"]),
    ],
)
def test_each_page_is_under_one_of_four_tabs(client, path, tab):
    tabs = navigation.links(client.get(path).wsgi_request)
    assert [each.label for each in tabs] == ["Play", "Learn", "Compete", "Me"]
    assert [each.label for each in tabs if each.is_current] == [tab]

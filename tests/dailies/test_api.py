from datetime import timedelta

import pytest
from django.test import Client
from ninja.openapi.schema import OpenAPISchema

from accounts.models import Player
from config.api import api
from games.common import days
from games.models import Run
from tests.support.deals import KNOWN, make_daily, start_run, win_run

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def enter(client, game="penguin", day=None):
    return client.post(f"/api/v1/dailies/{game}/{day or days.today()}/run")


def test_today_says_which_games_are_ready_and_sets_the_csrf_cookie(client, settings):
    settings.GAMES = ["penguin", "australian"]
    make_daily("australian")
    answer = client.get("/api/v1/today")
    ready = [(game["game"], game["ready"]) for game in answer.json()["games"]]
    assert ready == [("penguin", False), ("australian", True)]
    assert answer.cookies["csrftoken"].value


def test_asking_twice_makes_one_guest_and_one_run_whose_clock_waits(client):
    make_daily("penguin")
    assert enter(client).json() == enter(client).json()
    assert Player.objects.get().is_guest
    assert Run.objects.get().started_at is None


@pytest.mark.parametrize(
    ("game", "ahead", "cause"),
    [
        ("penguin", 1, "not begun"),
        ("penguin", 0, "being prepared"),
        ("penguin", -1, "had no deal"),
        ("chess", 0, "no game called 'chess'"),
    ],
)
def test_a_daily_that_cannot_be_played_is_404_with_the_cause(client, game, ahead, cause):
    make_daily("penguin", days.today() + timedelta(days=1))
    answer = enter(client, game, days.today() + timedelta(days=ahead))
    assert answer.status_code == 404
    assert cause in answer.json()["detail"]
    assert not Player.objects.exists()


def test_a_game_that_is_not_on_offer_has_no_page_run_or_board(client, settings):
    make_daily("golf")
    settings.GAMES = ["penguin"]
    board = client.get(f"/api/v1/leaderboards/golf/{days.today()}")
    answers = [client.get("/golf/daily/"), enter(client, "golf"), board]
    assert [answer.status_code for answer in answers] == [404] * 3


def test_no_answer_holds_the_cards_before_start(client):
    make_daily("penguin")
    win_run(start_run(make_daily("australian")))
    today = days.today()
    run = enter(client, "australian")
    answers = [
        run,
        client.get(f"/api/v1/runs/{run.json()['id']}"),
        client.get(f"/api/v1/leaderboards/australian/{today}"),
        *map(client.get, ["/", "/australian/daily/", "/penguin/daily/", "/api/v1/today"]),
    ]
    for deck, proof in (KNOWN["penguin"], KNOWN["australian"]):
        for answer in answers:
            assert not any(move in answer.text for move in proof if move[0] == "t")
            assert '", "'.join(deck.split()[:3]) not in answer.text
            assert deck[:8] not in answer.text


def test_a_finished_run_opens_to_those_who_are_done_and_to_all_once_ranking_closes(
    client, time_machine
):
    daily = make_daily("penguin")
    url = f"/api/v1/runs/{win_run(start_run(daily)).key}"
    assert client.get(url).status_code == 403
    own = Run.objects.filter(key=enter(client).json()["id"])
    assert client.get(url).status_code == 403
    own.update(status=Run.Status.GIVEN_UP)
    assert client.get(url).json()["deck"] == daily.deal.deck

    time_machine.move_to(days.ends_at(daily.date) + timedelta(minutes=59))
    assert Client().get(url).status_code == 403
    time_machine.move_to(days.ends_at(daily.date) + timedelta(minutes=61))
    assert Client().get(url).status_code == 200


def test_the_api_describes_itself(client):
    assert "/api/v1/dailies/{game}/{date}/run" in client.get("/api/v1/openapi.json").json()["paths"]


def test_no_two_schemas_share_a_name_which_would_describe_one_as_the_other(monkeypatch):
    def add(described, schemas):
        for name, schema in schemas.items():
            known = described.schemas.setdefault(name, schema)
            assert known.get("properties", {}).keys() == schema.get("properties", {}).keys(), name

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", add)
    assert "Problem" in api.get_openapi_schema()["components"]["schemas"]


@pytest.mark.parametrize(
    "path", ["today/", "nothing", f"deals/{10**30}", f"deals/-{10**30}", "runs/%00"]
)
def test_what_does_not_exist_is_404_in_json(client, path):
    answer = client.get(f"/api/v1/{path}")
    assert answer.status_code == 404
    assert answer.json()["detail"].startswith("There is no such")

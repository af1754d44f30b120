"""Hiding, downloading and deleting."""

import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder

from accounts import downloads, personal_data
from accounts.models import Player
from games.models import Run
from tests.support.accounts import EMAIL, PASSWORD, as_guest, me, send, sign_in, sign_up
from tests.support.deals import KNOWN, make_daily, make_result, start_run, win_run
from tests.support.histories import add_free_games, make_past_dailies, win_all

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def ranks(client, daily):
    board = client.get(f"/api/v1/leaderboards/{daily.game}/{daily.date}").json()
    return [(entry["rank"], entry["ms"]) for entry in board["entries"]]


def test_hiding_takes_a_player_off_the_board_until_it_is_undone(client):
    daily = make_daily("golf")
    make_result(daily, 1000, player=as_guest(client, "Shy"))
    make_result(daily, 2000)
    assert send(client, "PATCH me", is_hidden=True).json()["name"] == "Shy"
    assert ranks(client, daily) == [(1, 2000)]
    send(client, "PATCH me", is_hidden=False)
    assert ranks(client, daily) == [(1, 1000), (2, 2000)]


def test_the_download_has_every_game_and_no_secret(client):
    sign_up(client)
    player = me(client)
    win_run(start_run(make_daily("golf"), player))
    start_run(make_daily("klondike"), player)
    answer = client.get("/api/v1/me/export")
    data = answer.json()
    assert (data["version"], data["player"]["email"]) == (1, EMAIL)
    assert [run["deck"] for run in data["runs"]] == [KNOWN["golf"][0], None]
    assert data["runs"][0]["steps"]
    for secret in (KNOWN["klondike"][0], player.password, client.session.session_key):
        assert secret not in answer.text
    assert "no-store" in answer["Cache-Control"]


def test_a_download_that_is_too_long_for_memory_comes_whole_from_a_file(client, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_IN_MEMORY", 1000)
    player = win_all(as_guest(client, "Åsa"), make_past_dailies(2))
    add_free_games(player, 501)
    answer = client.get("/api/v1/me/export")
    assert answer.streaming and "kabale-data.json" in answer["Content-Disposition"]
    data = json.loads(answer.getvalue())
    whole = json.loads(json.dumps(personal_data.export(player), cls=DjangoJSONEncoder))
    assert data | {"exported_at": None} == whole | {"exported_at": None}
    assert (len(data["runs"]), len(data["free_games"])) == (2, 501)


@pytest.mark.parametrize("has_account", [False, True])
def test_deleting_takes_confirming_and_the_ranks_close_up(client, has_account):
    daily = make_daily("golf")
    make_result(daily, 1000, player=as_guest(client, "Leaver"))
    stays = make_result(daily, 2000)
    if has_account:
        sign_up(client)
    right, wrong = (PASSWORD, "Leaver") if has_account else ("leaver", "")
    assert send(client, "POST me/deletion", confirm=wrong).status_code == 400
    assert send(client, "POST me/deletion", confirm=right).status_code == 200
    assert (me(client), ranks(client, daily)) == (None, [(1, 2000)])
    assert (Player.objects.get(), Run.objects.get()) == (stays.player, stays)
    assert sign_in(client).status_code == 400


def test_a_browser_of_a_deleted_account_keeps_its_next_guest_on_signing_up(client):
    sign_up(client)
    me(client).delete()
    as_guest(client, "Again")
    sign_up(client)
    assert me(client).name == "Again"

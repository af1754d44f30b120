from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import OperationalError, connection

from accounts.models import Player
from accounts.players import create_guest
from games.health import bare_guests, cleanup
from games.health.tasks import clean_up
from games.models import FreeGame, Hint, Run
from games.models.report import Report
from leaderboards.models import League, Membership
from tests.support.deals import make_daily, make_free_deal, make_result, start_run

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def test_a_guest_goes_when_the_cookie_has_expired_and_no_game_was_finished(time_machine):
    daily = make_daily("golf")
    idle, unfinished = create_guest(), start_run(daily).player
    won, gave_up, free = make_result(daily, 9000).player, start_run(daily).player, create_guest()
    gave_up.runs.update(status=Run.Status.GIVEN_UP)
    game = {"is_won": False, "assisted": False, "ms": 1, "moves": 1}
    FreeGame.objects.create(player=free, deal=make_free_deal("golf"), **game)
    account, host, waiting = Player.objects.create(username="a"), create_guest(), create_guest()
    Player.objects.filter(pk=waiting.pk).update(joins=host)
    kept = {won, gave_up, free, account, host, waiting}

    time_machine.shift(timedelta(days=400))
    clean_up()
    assert set(Player.objects.all()) == kept | {idle, unfinished}
    time_machine.shift(timedelta(days=2))
    clean_up()
    assert set(Player.objects.all()) == kept


def test_a_guest_who_keeps_visiting_keeps_the_name_and_the_league(client, time_machine):
    client.patch("/api/v1/me", {"name": "Onlooker"}, "application/json")
    league = League.objects.create(name="Family")
    for player in (create_guest(), Player.objects.get(name="Onlooker")):
        Membership.objects.create(league=league, player=player)
    for _ in range(2):
        time_machine.shift(timedelta(days=300))
        clean_up()
        assert client.get("/api/v1/me").json()["name"] == "Onlooker"
    assert Membership.objects.get().player.name == "Onlooker"

    time_machine.shift(timedelta(days=402))
    clean_up()
    assert not any(model.objects.exists() for model in (Player, League, Session))


def test_a_round_removes_a_bounded_number_and_the_next_goes_on(time_machine, monkeypatch):
    monkeypatch.setattr(cleanup, "GUESTS_A_ROUND", 10)
    for _ in range(13):
        create_guest()
    time_machine.shift(timedelta(days=500))
    assert [cleanup.forget_abandoned_guests() for _ in range(3)] == [10, 3, 0]


def test_a_guest_goes_whatever_refers_to_them_or_to_their_run(time_machine):
    daily = make_daily("golf")
    bare, reported, hinted = (start_run(daily) for _ in range(3))
    Report.objects.create(run=reported, reporter=Player.objects.create(username="a"), about="name")
    Hint.objects.create(player=hinted.player, deal=daily.deal)
    assert list(bare_guests.among(Player.objects.all())) == [bare.player]
    time_machine.shift(timedelta(days=500))
    assert cleanup.forget_abandoned_guests() == 3
    assert not any(model.objects.exists() for model in (Run, Report, Hint))
    assert Player.objects.get().username == "a"


def test_a_job_that_fails_stops_no_other(time_machine):
    create_guest()
    time_machine.shift(timedelta(days=500))
    broken = mock.patch.object(Hint.objects, "filter", side_effect=OperationalError("locked"))
    with broken, pytest.raises(ExceptionGroup, match="locked"):
        clean_up()
    assert not Player.objects.exists()


def test_expired_cache_entries_go_though_nobody_asks_for_them(time_machine, monkeypatch):
    monkeypatch.setattr(cleanup, "ROWS_AT_ONCE", 2)
    cache.set_many({f"old{number}": number for number in range(5)}, timeout=600)
    cache.set("fresh", 1, timeout=720)
    cache.set("lasting", 2, timeout=None)
    time_machine.shift(timedelta(minutes=11))
    clean_up()
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT count(*) FROM accounts_attempts").fetchone() == (2,)
    assert cache.get_many(["fresh", "lasting"]) == {"fresh": 1, "lasting": 2}

"""A guest's history on signing up or in, and on moving to another browser."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player, TransferCode
from accounts.signals import merging
from games.common import days
from games.dailies import contest
from games.models import Run, Sighting
from games.runs import ranking
from tests.support.accounts import as_guest, make_account, me, send, sign_in, sign_up
from tests.support.boards import set_player
from tests.support.databases import on_sqlite_only
from tests.support.deals import make_daily, start_run, win_run

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")


@pytest.fixture
def win(time_machine):
    def win(daily, player, seconds=60):
        run = start_run(daily, player)
        time_machine.shift(timedelta(seconds=seconds))
        return win_run(run)

    return win


def board(daily):
    entries = Client().get(f"/api/v1/leaderboards/{daily.game}/{daily.date}").json()["entries"]
    return [entry["run"] for entry in entries]


def streak(client):
    return client.get("/api/v1/me/profile").json()["streak"]["current"]


@pytest.mark.parametrize("has_account", [False, True])
def test_a_streak_of_five_outlasts_signing_up_or_in(client, guest, win, time_machine, has_account):
    played = {}
    for suits in ("CDHS", "SDHC", "CHDS", "SHDC", "DCSH"):
        time_machine.shift(timedelta(days=1))
        daily = make_daily("penguin", suits=suits)
        played[daily] = [win(daily, guest).key]
    if has_account:
        win(daily, make_account(), seconds=30)
    assert (sign_in if has_account else sign_up)(client).status_code == 200
    assert streak(client) == 5
    assert {daily: board(daily) for daily in played} == played
    assert Player.objects.get().runs.count() == 5 + has_account


def test_a_later_win_is_unranked_and_keeps_the_streak(client, guest, win, time_machine):
    daily = make_daily("golf")
    first = start_run(daily, make_account())
    time_machine.shift(timedelta(seconds=1))
    later = win(daily, guest)
    sign_in(client)
    assert (board(daily), ranking.why_unranked(later.pk), streak(client)) == ([], "spare", 1)
    assert contest.enter(player=me(client), daily=daily) == first
    assert [run["deck"] for run in client.get("/api/v1/me/export").json()["runs"]] == [None, None]


@pytest.mark.parametrize("is_first", [True, False])
def test_a_run_in_play_can_be_won_after_the_merge(client, guest, win, time_machine, is_first):
    daily, account = make_daily("golf"), make_account()
    in_play = start_run(daily, guest) if is_first else None
    time_machine.shift(timedelta(seconds=1))
    won = win(daily, account)
    in_play = in_play or start_run(daily, guest)
    sign_in(client)
    win_run(in_play)
    assert board(daily) == [in_play.key if is_first else won.key]


def test_a_run_that_never_started_gives_way(client, guest, win):
    daily = make_daily("golf")
    contest.enter(player=make_account(), daily=daily)
    won = win(daily, guest)
    sign_in(client)
    assert (list(Run.objects.all()), board(daily)) == ([won], [won.key])


def test_a_closed_board_does_not_change(client, guest, win, time_machine):
    daily = make_daily("golf")
    before = [win(daily, make_account(), 90).key, win(daily, guest, 30).key][::-1]
    time_machine.move_to(days.ranking_closes_at(daily.date) + timedelta(seconds=1))
    sign_in(client)
    assert board(daily) == before


def test_a_curators_sightings_unrank_the_guests_open_days_only(client, guest, win, time_machine):
    curator = Player.objects.create_superuser("curator", password="pw")
    won = []
    for game in ("golf", "penguin"):
        time_machine.shift(timedelta(days=1))
        daily = make_daily(game)
        Sighting.objects.create(player=curator, deal=daily.deal)
        won.append(win(daily, guest))
    client.post("/admin/login/", {"username": "curator", "password": "pw"})
    assert [board(run.daily) for run in won] == [[won[0].key], []]
    client.post("/admin/logout/")
    assert me(client) is None


def test_a_merge_that_fails_changes_nothing_and_keeps_the_guest(client, guest, win):
    def fail(**kwargs):
        raise RuntimeError

    run = win(make_daily("golf"), guest)
    make_account()
    client.raise_request_exception = False
    merging.connect(fail)
    try:
        assert sign_in(client).status_code == 500
    finally:
        merging.disconnect(fail)
    assert (me(client), list(guest.runs.all())) == (guest, [run])


@pytest.mark.parametrize("is_guest_banned", [True, False])
def test_a_ban_on_one_holds_the_merge_until_it_is_lifted(
    client, guest, win, time_machine, is_guest_banned
):
    daily, account = make_daily("golf"), make_account()
    guests, accounts = win(daily, guest, 30).key, win(daily, account).key
    banned = guest if is_guest_banned else account
    set_player(banned, is_banned=True)
    time_machine.shift(timedelta(days=1))
    sign_in(client)
    assert (me(client), board(daily)) == (account, [accounts if is_guest_banned else guests])
    set_player(banned, is_banned=False)
    time_machine.shift(timedelta(days=1))
    assert me(client).runs.count() == 2


def test_hiding_and_a_ban_outlast_signing_up_and_hiding_signing_in(client, guest, win):
    send(client, "PATCH me", is_hidden=True)
    account = make_account()
    run = win(make_daily("golf"), account)
    sign_in(client)
    assert (me(client).is_hidden, board(run.daily)) == (True, [])
    other = Client()
    set_player(as_guest(other, "Cheat"), is_banned=True)
    sign_up(other, "cheat@example.org")
    assert me(other).is_banned


def test_unsent_games_can_follow_the_guests_tag(client, guest):
    make_account()
    tag = client.cookies["player"].value
    sign_in(client)
    assert client.cookies["merged"].value == tag != client.cookies["player"].value
    send(client, "DELETE session")
    assert client.cookies["merged"].value == ""


def make_code(client):
    return send(client, "POST me/transfer-code").json()["code"]


def redeem(client, code):
    return send(client, "POST transfers", code=code)


def test_a_code_moves_the_guest_once(client, guest):
    code, phone = make_code(client), Client()
    assert code.replace("-", "") not in str(TransferCode.objects.values().get())
    assert "own code" in redeem(client, code).text
    assert redeem(phone, code.lower().replace("-", " ")).json()["name"] == "Visitor"
    assert (me(phone), me(client)) == (guest, None)
    assert redeem(Client(), code).status_code == 400
    assert redeem(client, make_code(phone)).status_code == 200
    assert (me(client), me(phone)) == (guest, None)


def test_a_guest_stays_put_if_the_answer_to_the_code_is_lost(client, guest):
    assert redeem(Client(), make_code(client)).status_code == 200
    assert me(client) == guest


def test_a_code_dies_with_age_with_the_next_code_and_on_signing_up(client, guest, time_machine):
    replaced, old = make_code(client), make_code(client)
    assert redeem(Client(), replaced).status_code == 400
    time_machine.shift(timedelta(minutes=11))
    assert redeem(Client(), old).status_code == 400
    last = make_code(client)
    sign_up(client)
    assert redeem(Client(), last).status_code == 400


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_the_receiving_browser_loses_nothing(client, guest, win, is_signed_in):
    phone = Client()
    played = {win(make_daily("golf"), guest), win(make_daily("yukon"), as_guest(phone, "Phone"))}
    if is_signed_in:
        sign_up(phone)
    assert redeem(phone, make_code(client)).json()["name"] == ("Visitor", "Phone")[is_signed_in]
    assert set(me(phone).runs.all()) == played


@on_sqlite_only
def test_guessing_codes_is_limited(settings):
    settings.RATE_LIMITS, settings.RATES = True, {**settings.RATES, "transfers": "2/hour"}
    guesser = Client(REMOTE_ADDR="192.0.2.77")
    assert [redeem(guesser, "BBB").status_code for _ in range(3)] == [400, 400, 429]

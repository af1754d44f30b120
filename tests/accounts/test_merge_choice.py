"""On a shared browser, the guest may be somebody else than the one who signs in."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from tests.support.accounts import PASSWORD, as_guest, make_account, me, send, sign_in, sign_up
from tests.support.deals import make_daily, start_run, win_run
from tests.support.staff import make_staff

pytestmark = pytest.mark.usefixtures("db", "at_noon")


@pytest.fixture
def put_a_win_at_stake(guest, time_machine):
    def put_a_win_at_stake(account):
        daily = make_daily("penguin")
        start_run(daily, account)
        time_machine.shift(timedelta(seconds=60))
        win_run(start_run(daily, guest))

    return put_a_win_at_stake


def exists(player):
    return Player.objects.filter(pk=player.pk).exists()


@pytest.mark.parametrize("way_in", [sign_up, sign_in])
def test_a_guest_who_is_somebody_else_is_back_after_signing_out(client, guest, way_in):
    if way_in is sign_in:
        make_account()
    assert way_in(client, merge="no").status_code == 200
    assert me(client) not in (guest, None)
    send(client, "DELETE session")
    assert me(client) == guest
    assert me(client).is_guest


def test_asking_merges_at_once_where_that_costs_nothing(client, guest):
    make_account()
    assert not sign_in(client, merge="ask").json()["is_guest_waiting"]
    assert not exists(guest)


def test_asking_names_the_cost_and_leaves_the_merge_to_this_browser(
    client, guest, put_a_win_at_stake
):
    account = make_account()
    put_a_win_at_stake(account)
    assert sign_in(client, merge="ask").json()["is_guest_waiting"]
    [waiting] = client.get("/api/v1/me/guests").json()
    assert waiting["costs"] == [
        f"Visitor’s ranked win in Penguin would leave the board: {account} began that deal first."
    ]

    elsewhere = Client()
    sign_in(elsewhere)
    assert send(elsewhere, "POST me/guests/merge", tag=waiting["tag"]).status_code == 400
    assert exists(guest)
    assert send(client, "POST me/guests/merge", tag=waiting["tag"]).status_code == 200
    assert (exists(guest), account.runs.count()) == (False, 2)


def test_a_transfer_can_leave_the_new_browsers_guest_alone(client, guest):
    old = Client()
    mover = as_guest(old, "Mover")
    code = send(old, "POST me/transfer-code").json()["code"]
    assert send(client, "POST transfers", code=code, merge="no").status_code == 200
    assert (me(client), exists(guest)) == (mover, True)


def test_the_admins_sign_in_names_the_guest_and_asks_too(client, guest, put_a_win_at_stake):
    put_a_win_at_stake(make_staff(password=PASSWORD))
    assert "Visitor" in client.get("/admin/login/").text
    form = {"username": "curator", "password": PASSWORD, "merge": "ask", "next": "/admin/"}
    assert "has a cost" in client.post("/admin/login/", form, follow=True).text
    assert exists(guest)

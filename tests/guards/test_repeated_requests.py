"""What is sent twice acts once, and only for the player whom its page showed."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import access
from accounts.models import Player
from config.guards import repeats
from games.models.curating import Order
from leaderboards.leagues import leagues
from leaderboards.models import League
from tests.support.accounts import PASSWORD, as_guest, make_account, me, send, sign_in, sign_up

pytestmark = pytest.mark.usefixtures("db", "at_noon")

KEY = {"Idempotency-Key": "one"}


def opened(client, path="/leagues/"):
    """The hidden fields of a page's forms."""
    page = client.get(path).text
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))


def test_a_write_with_the_same_key_and_content_gets_the_first_answer(client):
    opened(client)
    first, again = (send(client, "POST leagues", KEY, name="Club") for _ in range(2))
    assert (again.status_code, again.json()) == (first.status_code, first.json())
    assert League.objects.count() == 1

    send(client, "POST leagues", KEY, name="Another")
    send(client, "POST leagues", {"Idempotency-Key": "two"}, name="Club")
    assert League.objects.count() == 3


def test_another_browser_with_the_same_key_gets_an_answer_of_its_own():
    for browser in (Client(), Client()):
        opened(browser)
        send(browser, "POST leagues", KEY, name="Club")
    assert (League.objects.count(), Player.objects.count()) == (2, 2)


def test_a_refusal_is_not_remembered(client):
    rival = as_guest(Client(), "Taken")
    opened(client)
    assert send(client, "PATCH me", KEY, name="Taken").status_code == 400
    rival.delete()
    assert send(client, "PATCH me", KEY, name="Taken").status_code == 200


def test_a_repeat_does_not_overtake_a_first_request_that_is_still_at_work(client, monkeypatch):
    opened(client)
    create, meanwhile = leagues.create, []

    def create_slowly(**arguments):
        meanwhile.append(send(client, "POST leagues", KEY, name="Club"))
        return create(**arguments)

    monkeypatch.setattr(leagues, "create", create_slowly)
    monkeypatch.setattr(repeats, "WAIT_SECONDS", 0.3)
    send(client, "POST leagues", KEY, name="Club")
    [repeat] = meanwhile
    assert (repeat.status_code, repeat.json()["code"]) == (409, "under_way")
    assert League.objects.count() == 1


def test_a_form_of_the_admin_acts_once(curator):
    path = "/admin/games/order/place/"
    order = {"game": "penguin", "grade": 1, "count": 3}
    form = opened(curator, "/admin/games/order/") | order
    for _ in range(2):
        answer = curator.post(path, form)
        assert (answer.status_code, Order.objects.count()) == (302, 1)
    curator.post(path, opened(curator, "/admin/games/order/") | order)
    assert Order.objects.count() == 2


def test_a_request_for_a_player_who_has_gone_does_nothing_and_makes_no_guest(client, guest):
    shown = {"X-Player": client.cookies["player"].value}
    assert send(client, "PATCH me", shown, name="Still me").status_code == 200
    Session.objects.all().delete()
    answer = send(client, "PATCH me", shown, is_hidden=True)
    assert (answer.status_code, answer.json()["code"]) == (409, "player_changed")
    assert list(Player.objects.values_list("is_hidden", flat=True)) == [False]

    as_guest(client, "Newcomer")
    assert "now plays as Newcomer" in send(client, "PATCH me", shown, name="X Y").json()["detail"]


def open_socket(client):
    return access.look_up(client.cookies["sessionid"].value)[1]


def goes_on(socket):
    return access.review([socket]).get(socket, socket) is not None


@pytest.mark.parametrize("way_in", [sign_up, sign_in])
def test_a_guests_socket_outlasts_signing_up_or_in(client, guest, way_in):
    socket = open_socket(client)
    if way_in is sign_in:
        make_account()
    assert way_in(client).status_code == 200
    assert goes_on(socket)


@pytest.mark.parametrize("ending", ["signing out", "a new password", "deletion"])
def test_an_accounts_socket_ends_with_its_session(client, ending):
    sign_up(client)
    socket, elsewhere = open_socket(client), Client()
    sign_in(elsewhere)
    assert goes_on(socket)
    if ending == "signing out":
        send(client, "DELETE session")
    elif ending == "a new password":
        send(elsewhere, "PUT account/password", password=PASSWORD, new_password="eight of hearts")
        assert me(elsewhere)
    else:
        send(elsewhere, "POST me/deletion", confirm=PASSWORD)
    assert not goes_on(socket)

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from accounts.names import clean_name
from accounts.players import create_guest

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def rename(client, name):
    return client.patch("/api/v1/me", {"name": name}, content_type="application/json")


def test_guests_get_different_names_that_they_could_have_chosen_and_no_password():
    guests = [create_guest() for _ in range(50)]
    assert len({clean_name(guest.name) for guest in guests}) == 50
    assert not any(guest.has_usable_password() for guest in guests)


@pytest.mark.parametrize(
    ("typed", "shown"), [("  Søren   Ø ", "Søren Ø"), ("A\u030asa", "Åsa"), ("O’Neil", "O'Neil")]
)
def test_a_guest_can_change_their_name(client, typed, shown):
    assert rename(client, typed).json()["name"] == client.get("/api/v1/me").json()["name"] == shown


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x", "2 to 24"),
        ("x" * 25, "2 to 24"),
        ("<b>me</b>", "cannot contain '<'"),
        ("=1+1", "cannot contain '='"),
        ("-1", "starts with"),
        ("a\x00b", "cannot contain"),
        ("a\u202eb", "cannot contain"),
        ("ÅSA-B", "taken"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause_and_the_old_one_stays(client, name, cause):
    rename(Client(), "Åsa B")
    rename(client, "Before")
    answer = rename(client, name)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
    assert client.get("/api/v1/me").json()["name"] == "Before"


def test_an_oversized_request_is_refused(client):
    assert rename(client, "x" * 100_000).status_code == 413


def test_a_guest_lasts_400_days_from_the_last_visit(client, time_machine):
    rename(client, "Regular")
    for _ in range(2):
        time_machine.shift(timedelta(days=399))
        answer = client.get("/api/v1/me")
        assert answer.json()["name"] == "Regular"
        assert answer.cookies["sessionid"]["max-age"] == 400 * 24 * 3600
    time_machine.shift(timedelta(days=401))
    assert client.get("/api/v1/me").status_code == 404


def test_a_guest_outlasts_a_visit_to_the_admin(client):
    rename(client, "Regular")
    Player.objects.create_superuser("curator", password="pw")
    assert (
        client.post("/admin/login/", {"username": "curator", "password": "pw"}).status_code == 302
    )
    client.post("/admin/logout/")
    assert client.get("/api/v1/me").json()["name"] == "Regular"

# ruff: noqa: RUF001 (look-alikes are the subject)

import unicodedata
from datetime import timedelta

import pytest
from django.test import Client

from accounts.names import ANIMALS, MOODS, clean_name, name_key
from accounts.players import create_guest
from tests.support.accounts import send
from tests.support.deals import make_daily

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def rename(client, name):
    return send(client, "PATCH me", name=name)


def test_guests_get_different_names_that_they_could_have_chosen_and_no_password():
    guests = [create_guest() for _ in range(50)]
    assert len({clean_name(guest.name) for guest in guests}) == 50
    assert not any(guest.has_usable_password() for guest in guests)


@pytest.mark.parametrize("language", ["en", "sv", "da"])
def test_a_guest_is_named_in_the_language_of_the_page(client, language):
    daily = make_daily("golf")
    client.post(f"/api/v1/dailies/golf/{daily.date}/run", headers={"X-Language": language})
    mood, animal, _ = client.get("/api/v1/me").json()["name"].split()
    assert mood in MOODS[language]
    assert animal in ANIMALS[language]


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


@pytest.mark.parametrize(
    ("name", "double"),
    [
        ("Olle", "0IIe"),
        ("Olle", "O1 le"),
        ("Emma", "Ernma"),
        ("Sören", "SØREN"),
        ("Kärna", "Kærna"),
        ("Linn", "Lınn"),
        ("Rene", "René"),
        ("Maja", "ᴍᴀᴊᴀ"),
        ("Agda", "ɑɡɗɑ"),
        ("Lukasz", "Łukasz"),
        ("Wilma", "VVilma"),
        ("Strauss", "Strauß"),
        ("Bo", "Ｂｏ"),
    ],
)
def test_a_name_that_looks_like_another_is_taken(client, name, double):
    rename(Client(), name)
    assert "taken" in rename(client, double).json()["detail"]


def test_the_swedish_letters_are_letters_of_their_own():
    names = ["Har", "Hår", "Här", "Hor", "Hör"]
    assert [rename(Client(), name).status_code for name in names] == [200] * 5


def test_every_letter_that_a_name_may_hold_fits_the_key():
    for sign in map(chr, range(0x20000)):
        if sign.isalpha() and unicodedata.name(sign, "").startswith("LATIN"):
            assert 1 <= len(name_key(sign)) <= 3


def test_names_like_the_bots_are_reserved(client):
    for name in ("Bot 4", "B0t-1"):
        assert "bots" in rename(client, name).json()["detail"]
    assert rename(client, "Robot 4").status_code == 200


def test_names_like_the_staffs_are_reserved(client):
    for name in ("admin", "Adm1n 10", "M0DERATOR", "KabaleTeam", "Bo the Admin", "k.a.b.a.l.e"):
        assert "staff" in rename(client, name).json()["detail"]
    for name in ("Badminton", "Kabalekongen", "Staffan"):
        assert rename(client, name).status_code == 200


def test_renaming_is_limited(client, settings):
    settings.RATE_LIMITS, settings.RATES = True, {**settings.RATES, "renames": "2/hour"}
    assert [rename(client, name).status_code for name in ("Aa", "Bb", "Cc")] == [200, 200, 429]

"""Signing up, in and out, and the links that come by mail."""

from datetime import timedelta

import pytest
from django.core.checks import run_checks
from django.test import Client

from accounts.models import Player
from tests.support.accounts import (
    EMAIL,
    PASSWORD,
    as_guest,
    key_in,
    link_in,
    make_account,
    me,
    send,
    sign_in,
    sign_up,
)
from tests.support.processes.programs import free_port

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def confirm(client, letter):
    return send(client, "POST account/email/confirmation", key=key_in(letter))


def test_an_account_takes_its_guests_name_and_signing_out_leaves_nobody(client):
    as_guest(client, "Åsa")
    copied = Client()
    copied.cookies["sessionid"] = client.cookies["sessionid"].value
    assert sign_up(client, " Asa@Example.org").status_code == 200
    assert (me(client).name, me(client).is_guest) == ("Åsa", False)
    assert "guest" not in client.session
    assert me(copied) is None
    assert send(client, "DELETE session").cookies["player"].value == ""
    assert me(client) is None
    assert sign_in(client, "ASA@example.org").json()["name"] == "Åsa"


@pytest.mark.parametrize(
    ("email", "password", "cause"),
    [
        ("ASA@example.org", PASSWORD, "already an account"),
        ("nobody", PASSWORD, "valid email"),
        ("a@example.org\nBcc: b@example.org", PASSWORD, "valid email"),
        (f"{'a' * 260}@example.org", PASSWORD, "at most"),
        ("bo@example.org", "short", "too short"),
        ("bo@example.org", "password", "too common"),
        ("bo\x00@example.org", PASSWORD, "pattern"),
        ("bo@example.org", "seven of \ud800", "unicode"),
    ],
)
def test_a_bad_sign_up_names_the_cause_and_the_guest_stays(client, email, password, cause):
    make_account()
    as_guest(client, "Bo")
    answer = sign_up(client, email, password)
    assert answer.status_code in (400, 422)
    assert cause in answer.text
    assert me(client).is_guest


def test_a_link_confirms_the_address_once_and_signs_nobody_in(client, mailoutbox):
    sign_up(client, headers={"X-Language": "sv"})
    [letter] = mailoutbox
    assert letter.subject == "Kabale: Bekräfta din e-postadress"
    other = Client()
    assert '<html lang="sv">' in other.get(link_in(letter.body)).text
    assert not client.get("/api/v1/account").json()["is_confirmed"]
    assert [confirm(other, letter).status_code for _ in range(2)] == [200, 400]
    assert client.get("/api/v1/account").json()["is_confirmed"]
    assert me(other) is None


def test_a_confirmed_address_stays_until_the_new_one_is_confirmed(client, mailoutbox):
    sign_up(client)
    confirm(client, mailoutbox[0])
    new = {"email": "new@example.org"}
    assert send(client, "PUT account/email", **new, password="wrong").status_code == 400
    send(client, "PUT account/email", **new, password=PASSWORD)
    send(Client(), "POST account/password/link", **new)
    assert (me(client).email, len(mailoutbox)) == (EMAIL, 2)
    confirm(client, mailoutbox[1])
    assert (me(client).email, mailoutbox[2].to) == (new["email"], [EMAIL])
    assert sign_in(Client()).status_code == 400


def test_a_mistyped_address_is_replaced_at_once_and_its_link_dies(client, mailoutbox):
    make_account("taken@example.org")
    sign_up(client, "aas@example.org")
    taken = send(client, "PUT account/email", email="taken@example.org", password=PASSWORD)
    assert "already an account" in taken.text
    send(client, "PUT account/email", email=EMAIL, password=PASSWORD)
    assert me(client).email == EMAIL
    assert [confirm(client, letter).status_code for letter in mailoutbox[1:]] == [400, 200]


def test_asking_for_someones_address_does_not_keep_them_from_signing_up(client, mailoutbox):
    sign_up(client, "bo@example.org")
    confirm(client, mailoutbox[0])
    send(client, "PUT account/email", email=EMAIL, password=PASSWORD)
    assert sign_up(Client()).status_code == 200


def test_a_new_password_signs_only_the_other_browsers_out(client):
    sign_up(client)
    other = Client()
    sign_in(other)
    new = {"new_password": " king of hearts "}
    assert send(client, "PUT account/password", password="wrong", **new).status_code == 400
    send(client, "PUT account/password", password=PASSWORD, **new)
    assert me(client) and not me(other)
    assert sign_in(other, password=" king of hearts ").status_code == 200


def test_a_reset_link_works_once_and_takes_the_account_back(client, mailoutbox):
    squatter = Client()
    sign_up(squatter)
    account = me(squatter)
    account.authenticator_set.create(type="webauthn", data={"name": "Theirs"})
    known, unknown = (
        send(client, "POST account/password/link", email=email).json()
        for email in (EMAIL, "nobody@example.org")
    )
    assert (known, len(mailoutbox)) == (unknown, 2)
    reset = {"key": key_in(mailoutbox[1]), "new_password": "king of hearts"}
    assert send(client, "POST account/password/reset", **reset).status_code == 200
    assert (me(client), me(squatter)) == (account, None)
    assert client.get("/api/v1/account/passkeys").json() == []
    assert client.get("/api/v1/account").json()["is_confirmed"]
    assert send(Client(), "POST account/password/reset", **reset).status_code == 400


def test_an_old_or_made_up_reset_link_says_so(client, mailoutbox, time_machine):
    make_account()
    send(client, "POST account/password/link", email=EMAIL)
    link = link_in(mailoutbox[1].body)
    assert "has expired" not in client.get(link).text
    time_machine.shift(timedelta(hours=3))
    for address in (link, "/account/password/zzzzzzzzzzzzz-x/", "/account/password/1-zz-x/"):
        assert "has expired" in client.get(address).text


@pytest.mark.parametrize(
    ("hosts", "site_url", "origin"),
    [
        (["*", "localhost"], "", "http://localhost:80/"),
        (["*", "localhost"], "https://cards.example.org", "https://cards.example.org/"),
        (["cards.example.org", "other.example.org"], "", "http://other.example.org/"),
    ],
)
def test_a_mailed_link_leads_only_to_a_host_that_the_operator_named(
    client, settings, mailoutbox, hosts, site_url, origin
):
    settings.ALLOWED_HOSTS, settings.SITE_URL = hosts, site_url
    headers = {"Host": "other.example.org"}
    sign_up(client, headers=headers)
    send(client, "POST account/password/link", headers, email=EMAIL)
    assert [link_in(letter.body).startswith(origin) for letter in mailoutbox] == [True, True]


def test_a_mail_server_that_is_down_loses_no_sign_up(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.MAIL_FOLDER = "127.0.0.1", free_port(), ""
    assert sign_up(client).json() == {"mail": "failed"}
    assert me(client).email == EMAIL
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    assert send(client, "POST account/email/link").json() == {"mail": "sent"}


def test_with_no_mail_server_the_page_and_the_operator_are_told(client, settings, caplog):
    assert "no mail server" in client.get("/account/sign-up/").text
    assert sign_up(client).json() == {"mail": "filed"}
    assert settings.MAIL_FOLDER in caplog.text
    assert "accounts.W001" in [found.id for found in run_checks(include_deployment_checks=True)]


def test_guessing_is_limited_by_account_whatever_the_headers_say(client, settings, time_machine):
    make_account()
    make_account("classmate@example.org")
    settings.RATE_LIMITS, settings.ALLOWED_HOSTS = True, ["*"]
    for n in range(10):
        headers = {"Host": f"h{n}.example.org", "X-Forwarded-For": f"192.0.2.{n}"}
        assert sign_in(client, password="guess", headers=headers).status_code == 400
    assert sign_in(client).status_code == 429
    assert sign_in(Client(), "classmate@example.org").status_code == 200
    time_machine.shift(timedelta(minutes=11))
    assert sign_in(client).status_code == 200


def test_guessing_at_many_accounts_is_limited_by_address(client, settings):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = True, {"login_failed": "2/10m/ip"}
    answers = [
        sign_in(client, f"{n}@example.org", headers={"X-Forwarded-For": f"192.0.2.{n}"})
        for n in range(3)
    ]
    assert [answer.status_code for answer in answers] == [400, 400, 429]
    assert sign_in(Client(REMOTE_ADDR="192.0.2.1")).status_code == 400


@pytest.mark.parametrize(("is_limited", "status"), [(True, 200), (False, 302)])
def test_the_admins_sign_in_is_limited_too_unless_limits_are_off(
    client, settings, is_limited, status
):
    settings.RATE_LIMITS = is_limited
    Player.objects.create_superuser("curator", password="pw")
    for password in [*["guess"] * 10, "pw"]:
        answer = client.post("/admin/login/", {"username": "curator", "password": password})
    assert answer.status_code == status


@pytest.mark.parametrize("data", ["AAAA", "e30", "W10", "o2NmbXRkbm9uZQ", "A", "gQ"])
def test_a_made_up_passkey_is_refused(client, data):
    sign_up(client)
    parts = ("clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle")
    fake = {"id": data, "rawId": data, "type": "public-key", "response": dict.fromkeys(parts, data)}
    send(client, "POST account/passkeys/options", password=PASSWORD)
    assert send(client, "POST account/passkeys", name="Fake", **fake).status_code == 400
    assert send(client, f"DELETE account/passkeys/{10**30}").status_code == 404
    send(client, "DELETE session")
    send(client, "POST session/passkey/options")
    assert send(client, "POST session/passkey", **fake).status_code == 400


@pytest.mark.parametrize(
    ("wanted", "target"),
    [("/leagues/", "/leagues/"), ("//example.org/", "/account/"), ("javascript:1", "/account/")],
)
def test_signing_in_leads_on_only_to_the_sites_own_pages(client, wanted, target):
    assert f'data-next="{target}"' in client.get("/account/sign-in/", {"next": wanted}).text

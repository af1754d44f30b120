from ipaddress import ip_network

import pytest

from accounts import limits
from config.operations.server.proxies import client_address
from tests.support.deals import make_daily, make_free_deal

PROXIES = [ip_network("10.0.0.0/8")]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.1,192.0.2.1 , 10.0.0.2", "192.0.2.1"),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_no_proxy(peer, forwarded_for, client):
    assert client_address(peer, forwarded_for, PROXIES) == client


def test_one_ipv6_network_counts_as_one_address():
    home, neighbour = limits.subscriber_of("2001:db8::1"), limits.subscriber_of("2001:db8:0:1::1")
    assert limits.subscriber_of("2001:db8::ffff:2") == home != neighbour


def test_an_address_past_its_new_guests_keeps_those_that_it_has(db, client, settings):
    settings.RATE_LIMITS, settings.RATES = True, settings.RATES | {"guests": "1/hour"}
    url = f"/api/v1/dailies/golf/{make_daily('golf').date}/run"
    school = {"REMOTE_ADDR": "192.0.2.77"}
    assert client.post(url, **school).status_code == 200
    assert type(client)().post(url, **school).status_code == 429
    assert client.post(url, **school).status_code == 200
    assert type(client)().post(url, REMOTE_ADDR="192.0.2.78").status_code == 200


@pytest.mark.parametrize(("seconds", "words"), [(5, "1 minute."), (86_000, "24 hours.")])
def test_a_refusal_says_how_long_to_wait_in_a_fitting_unit(seconds, words):
    assert str(limits.LimitError("leagues", seconds)).endswith(words)


def test_only_numbered_deals_that_need_the_solver_are_limited(transactional_db, client, settings):
    settings.RATE_LIMITS, settings.RATES = True, settings.RATES | {"numbered deals": "1/hour"}
    make_free_deal("freecell", number=7)
    limits.spend("numbered deals", "192.0.2.79")
    answers = [
        client.post(f"/api/v1/microsoft-deals/{n}", REMOTE_ADDR="192.0.2.79") for n in (7, 8)
    ]
    assert [answer.status_code for answer in answers] == [200, 429]

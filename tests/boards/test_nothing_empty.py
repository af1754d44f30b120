"""Boards, standings and the archive show only what has something behind it."""

import re

import pytest

from leaderboards.seasons import scoring
from tests.support.boards import crowd, daily_of, make_account
from tests.support.deals import make_result

pytestmark = pytest.mark.usefixtures("db", "at_noon")

BOARD = "/penguin/daily/2027-01-13/board/"


def main(client, path):
    return client.get(path, follow=True).text.partition("<main")[2].partition("</main>")[0]


def links(client, path):
    return re.findall(r'<a [^>]*href="([^"]*)"', main(client, path))


@pytest.mark.parametrize(
    ("path", "way_in"), [(BOARD, "/penguin/daily/"), ("/standings/", "/"), ("/archive/", "/")]
)
def test_an_empty_page_offers_one_thing(client, path, way_in):
    daily_of(), daily_of(game="golf")
    assert links(client, path) == [way_in]


def test_a_boards_chart_and_filters_come_with_its_winners(client):
    daily = daily_of()
    make_result(daily, 60_000)
    assert "<nav" not in main(client, BOARD) and "<figure" not in main(client, BOARD)
    make_result(daily, 90_000, player=make_account())
    page = main(client, BOARD)
    assert all(part in page for part in ("<figure", "?order=moves", "?among=signed_in"))
    assert "among=verified" not in page and "/golf/" not in page


def test_a_daily_offers_its_board_and_ghosts_once_it_has_winners(client):
    daily, shown = daily_of(), []
    for ms in range(4):
        page = client.get("/penguin/daily/").text
        parts = 'id="leaderboard"', 'value="leader"', 'value="median"'
        shown.append([" hidden" not in re.search(f"{part}[^>]*>", page)[0] for part in parts])
        make_result(daily, ms)
    assert [sum(parts) for parts in shown] == [0, 2, 2, 3]


def test_standings_show_medals_first_and_lead_to_the_viewers_page(client):
    crowd(daily := daily_of(), 70)
    daily_of(10)
    client.force_login(make_result(daily, 90_000_000, player=make_account()).player)
    scoring.catch_up()
    found = links(client, "/standings/")
    assert {"/standings/?page=2#list", "/standings/?page=mine#me"} <= set(found)
    assert not any("date=" in link or "game=" in link or "ladder" in link for link in found)
    assert 'id="me"' in main(client, "/standings/?page=mine")
    assert "Firsts" not in main(client, "/standings/")
    assert "/standings/?by=places" in found and "Firsts" in main(client, "/standings/?by=places")

"""The ladder's page, the ratings on one's own profile, and public profiles."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client, TestCase
from django.utils import timezone

from accounts import players
from frontend.charts.ratings import rating_chart
from games.models.rating import Rating
from games.ratings.history import Point
from leaderboards.leagues import leagues
from tests.support import duels
from tests.support.boards import set_player
from tests.support.deals import make_result
from tests.support.medals import GOLD, set_times
from tests.support.pages import words

pytestmark = pytest.mark.usefixtures("db", "at_noon")

LADDER = "/standings/ladder/golf/"
RIVAL = "/players/%C3%85sa%20O'N%C3%A6s./"


@pytest.fixture
def rival():
    player = players.create_guest()
    players.rename(player=player, name="Åsa O'Næs.")
    return player


def links(page):
    return [unescape(href) for href in re.findall(r'<a [^>]*href="([^"]+)"', page.text)]


def win(side, ms):
    with TestCase.captureOnCommitCallbacks(execute=True):
        duels.win(side, ms)


def beat_bots(player, count):
    duels.stock_up(count)
    for _ in range(count):
        win(*duels.meet(player), ms=50_000)


def test_an_empty_ladder_invites_a_stranger_to_duel(client):
    assert LADDER not in links(client.get("/standings/?game=golf"))
    page = client.get(LADDER)
    assert "10 duels give you a place" in words(page)
    assert "First place is free" in words(page)
    assert "/golf/duel/?now" in links(page)


def test_the_standings_lead_to_a_ladder_that_has_players(client, guest):
    beat_bots(guest, 10)
    assert LADDER in links(client.get("/standings/"))


def test_a_newcomer_sees_a_provisional_rating_and_how_many_duels_remain(client, guest):
    beat_bots(guest, 2)
    value = duels.rating_of(guest).value
    ladder = words(client.get(LADDER))
    assert f"Your rating {value} ? (Provisional) 8 more duels" in ladder
    assert "First place is free" in ladder

    page = client.get("/profile/")
    assert f"Golf {value} ? (Provisional) 2 duels From 1500 at first to {value}" in words(page)
    assert len(re.findall(r"Against Bot \d Golf, 13 January Win \d+ →", words(page))) == 2
    to_duels = [link for link in links(page) if link.startswith("/duels/")]
    assert [client.get(link).status_code for link in to_duels] == [200, 200]


def test_older_duels_are_on_later_pages(client, guest, count_queries):
    beat_bots(guest, 1)
    queries = count_queries(client, "/profile/")
    beat_bots(guest, 5)
    assert count_queries(client, "/profile/") == queries
    first, second = client.get("/profile/"), client.get("/profile/?duels=2")
    assert "?duels=2#duels" in links(first)
    assert [words(page).count("Against") for page in (first, second)] == [5, 1]
    assert "Against" not in words(client.get("/profile/?game=penguin"))


def test_the_viewer_is_on_every_page_of_the_ladder_unless_hidden_or_idle(client, guest):
    for rating in range(1600, 1655):
        duels.established(rating)
    duels.established(1500, guest)
    for page in ("", "?page=2"):
        assert "56 of 56" in words(client.get(LADDER + page))
        assert words(client.get(LADDER + page)).count("56 Visitor you 1500") == 1
    assert client.get(f"{LADDER}?page=9").url == f"{LADDER}?page=2"

    set_player(guest, is_hidden=True)
    hidden = words(client.get(f"{LADDER}?page=2"))
    assert "You would be number 56" in hidden and "Visitor" not in hidden
    Rating.objects.filter(player=guest).update(last_duel_at=timezone.now() - timedelta(days=31))
    assert "One duel brings you back" in words(client.get(LADDER))


def test_a_name_leads_to_ratings_medals_and_the_score(client, guest, rival, calendar):
    duels.stock_up(3)
    for player in (guest, rival):
        duels.established(player=player)
    for own_ms in (50_000, 50_000, 70_000):
        own, theirs = duels.meet(guest, rival)
        win(own, own_ms)
        win(theirs, 60_000)
    for ago, own_ms, is_hinted in [(0, 1000, True), (1, 70_000, False), (2, 1000, False)]:
        daily = set_times(calendar.daily("penguin", ago))
        make_result(daily, own_ms, assisted=is_hinted, player=guest)
        make_result(daily, GOLD, player=rival)
    make_result(calendar.daily("penguin", 3), 1000, player=guest)
    make_result(calendar.daily("penguin", 4), 1000, player=rival)

    for path in ("/penguin/daily/2027-01-13/board/", "/standings/", LADDER):
        assert RIVAL in [link.partition("?")[0] for link in links(client.get(path))]
    page = client.get(RIVAL)
    assert "Gold 3 Silver 0 Bronze 0" in words(page)
    assert f"Golf {duels.rating_of(rival).value} 13 duels" in words(page)
    assert "Duels won 2 1 Ahead in a daily that you both won 1 2" in words(page)
    assert '<meta name="robots" content="noindex">' in page.text
    assert not [link for link in links(page) if link.startswith(("/runs/", "/duels/"))]
    assert "You have not met" in words(Client().get(RIVAL))


@pytest.mark.parametrize("state", ["is_hidden", "is_banned"])
def test_only_its_player_sees_a_hidden_or_banned_profile(client, guest, state):
    set_player(guest, **{state: True})
    assert "Only you can see this page" in words(client.get("/players/Visitor/"))
    withheld, unknown = (Client().get(f"/players/{name}/") for name in ("Visitor", "Nobody"))
    assert (withheld.status_code, words(withheld)) == (404, words(unknown))


def test_a_league_links_only_the_members_who_have_a_public_profile(client, guest, rival, calendar):
    league = leagues.create(player=guest, name="Fika")
    leagues.join(player=rival, league=league)
    make_result(calendar.daily("golf"), GOLD, player=rival)
    only = f"?league={league.key}"
    paths = f"/leagues/{league.key}/", f"/standings/{only}", f"/golf/daily/2027-01-13/board/{only}"
    assert all(RIVAL in links(client.get(path)) for path in paths)
    set_player(rival, is_hidden=True)
    for page in map(client.get, paths):
        assert rival.name in words(page) and RIVAL not in links(page)


def test_the_address_follows_a_rename_and_any_other_is_not_found(client, rival):
    players.rename(player=rival, name="Bo")
    assert client.get("/players/bo/").status_code == 200
    for path in (RIVAL, "/players/%00/", "/players/a/b/", f"/players/{'é' * 999}/", "/players/-/"):
        assert client.get(path).status_code == 404


@pytest.mark.parametrize("ratings", [[1500], [1500, 1500], [1500, 1731, 1475], [-20, 2900]])
def test_a_ratings_graph_holds_every_point(ratings):
    chart = rating_chart([Point(timezone.now(), rating) for rating in ratings])
    assert chart.levels[0][0] <= min(ratings) and max(ratings) < chart.levels[-1][0]
    assert 2 <= len(chart.levels) <= 8
    assert all(0 <= float(at[:-1]) <= 100 for dot in chart.dots for at in (dot.x, dot.y))

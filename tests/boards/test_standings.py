"""Weekly and monthly points, and the pages of boards and standings. Today is a Wednesday."""

import re

import pytest

from accounts.guests.merging import merge
from accounts.players import create_guest
from leaderboards.seasons import scoring
from tests.support.boards import crowd, daily_of, make_account, set_player, set_void
from tests.support.deals import make_result

pytestmark = pytest.mark.usefixtures("db", "at_noon")


def scores(client, span="week", **query):
    table = client.get(f"/api/v1/standings/{span}/2027-01-13", query).json()
    return [(score["rank"], score["name"], score["points"]) for score in table["entries"]]


def finish(daily, *players):
    for ms, player in enumerate(players, start=1):
        make_result(daily, ms, player=player)
    return daily


@pytest.fixture
def trio():
    return [make_account(name=name) for name in ("Ann", "Bo", "Cy")]


def test_a_win_scores_one_and_one_for_each_player_beaten_by_week_month_and_variant(client, trio):
    ann, bo, cy = trio
    finish(daily_of(), ann, bo, cy)
    finish(daily_of(2, "golf"), bo, cy)
    finish(daily_of(3), cy, ann)
    finish(daily_of(13), ann)
    assert scores(client) == [(1, "Bo", 4), (2, "Ann", 3), (3, "Cy", 2)]
    assert scores(client, game="golf") == [(1, "Bo", 2), (2, "Cy", 1)]
    assert scores(client, "month") == [(1, "Ann", 4), (1, "Bo", 4), (1, "Cy", 4)]
    assert scores(client, limit=1, offset=1) == [(2, "Ann", 3)]


def test_more_first_places_break_a_tie(client, trio):
    ann, bo, cy = trio
    finish(daily_of(), cy, ann, bo)
    finish(daily_of(1), bo)
    assert scores(client) == [(1, "Cy", 3), (2, "Bo", 2), (3, "Ann", 2)]


def test_points_follow_a_ban_hiding_and_a_voided_day_at_once(client, trio):
    ann, bo, cy = trio
    daily = finish(daily_of(1), ann, bo, cy)
    set_player(bo, is_banned=True)
    assert scores(client) == [(1, "Ann", 2), (2, "Cy", 1)]
    set_player(ann, is_hidden=True)
    assert scores(client) == [(1, "Cy", 1)]
    set_void(daily, "A fault")
    assert scores(client) == []


def test_only_the_first_hundred_score_and_a_ban_lets_the_next_one_in(client, trio):
    crowd(daily := daily_of(), 150)
    finish(daily, trio[0])
    before = scores(client)
    assert [points for _, _, points in before] == list(range(100, 0, -1))
    set_player(trio[0], is_banned=True)
    after = scores(client)
    assert [name for _, name, _ in after[:99]] == [name for _, name, _ in before[1:]]
    assert len(after) == 100


def test_of_two_wins_on_a_closed_board_only_the_better_scores(client, trio):
    ann, bo, guest = *trio[:2], create_guest()
    finish(daily_of(1), guest, bo, ann)
    merge(guest=guest, into=ann)
    assert scores(client) == [(1, "Ann", 3), (2, "Bo", 2)]


def test_the_board_page_pages_and_leads_to_the_viewers_place(client, trio):
    crowd(daily := daily_of(), 130)
    finish(daily_of(4), trio[1]), daily_of(2), daily_of(-1)
    run = make_result(daily, 90_000_000, moves=1, player=trio[0])
    client.force_login(trio[0])
    url = f"/penguin/daily/{daily.date}/board/"
    first = client.get(url).text
    own_page = re.search(r'href="([^"]*)#me"', first)[1]
    assert 'id="me"' not in first and 'id="me"' in client.get(own_page).text
    assert f"/runs/{run.key}/" in first and 'class="own"' in first
    assert "/2027-01-09/board/" in first and "2027-01-14" not in first
    assert '<tr data-rank="1" class="me' in client.get(url, {"order": "moves"}).text
    assert client.get(url, {"page": 999}).url == f"{url}?page=3"


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/penguin/daily/2027-01-14/board/", 404),
        ("/penguin/daily/0001-01-01/board/?page=%C2%B2&order=x&among=%00", 200),
        ("/penguin/daily/2027-01-13/board/?league=%00", 404),
        (f"/standings/?date=0001-01-01&span=x&page={'9' * 5000}", 200),
        ("/standings/?date=9999-12-31", 404),
        ("/standings/?date=soon", 404),
        ("/standings/?game=%00", 404),
        ("/api/v1/standings/month/0001-01-01", 200),
        ("/api/v1/standings/week/9999-12-31", 404),
        ("/api/v1/standings/week/2027-01-13?game=chess", 404),
        ("/api/v1/standings/year/2027-01-13", 422),
        (f"/api/v1/leaderboards/penguin/2027-01-13?offset={10**20}", 422),
        ("/api/v1/leaderboards/penguin/2027-01-13?offset=1000000000&order=moves", 200),
        ("/api/v1/leaderboards/penguin/2027-01-14/histogram", 404),
    ],
    ids=lambda value: str(value)[:60],
)
def test_odd_addresses_get_a_plain_answer(client, trio, path, status):
    finish(daily_of(), trio[0])
    client.force_login(trio[0])
    assert client.get(path).status_code == status


@pytest.mark.parametrize("path", ["/sv/penguin/daily/2027-01-13/board/", "/standings/?span=month"])
def test_a_long_list_takes_no_more_queries_than_a_short_one(client, trio, count_queries, path):
    daily = finish(daily_of(), trio[0])
    client.force_login(trio[0])
    scoring.catch_up()
    few = count_queries(client, path)
    for each in (daily, daily_of(1), daily_of(2, "golf")):
        crowd(each, 70)
    scoring.catch_up()
    assert count_queries(client, path) == few

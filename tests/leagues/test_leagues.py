import pytest
from django.test import Client

from accounts.guests.merging import merge
from accounts.models import Player
from accounts.players import create_guest
from leaderboards.leagues import leagues
from leaderboards.models import League
from tests.support.boards import daily_of, set_player
from tests.support.clubs import Person
from tests.support.databases import on_sqlite_only
from tests.support.deals import make_result

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")


@pytest.fixture
def people():
    return [Person(name) for name in ("Ann", "Bo", "Cy")]


@pytest.fixture
def league(people):
    made = people[0].ask("POST", "leagues", name="Fika <b>&</b>").json()
    for person in people[1:]:
        made = person.ask("POST", f"invitations/{made['invitation']}").json()
    return made


def test_looking_at_an_invitation_joins_nothing_and_its_button_makes_a_guest_a_member(
    client, people, league
):
    assert "Fika &lt;b&gt;&amp;" in client.get(league["link"]).text
    assert client.get(f"/api/v1/invitations/{league['invitation']}").json()["size"] == 3
    assert Player.objects.count() == 3
    assert Client(enforce_csrf_checks=True).post(league["link"]).status_code == 403
    for _ in range(2):
        assert client.post(league["link"]).url == f"/leagues/{league['id']}/"
    assert people[0].members() == ["Ann", "Bo", "Cy", Player.objects.get(is_guest=True).name]
    for path in (f"/leagues/{league['id']}/", f"/api/v1/leagues/{league['id']}"):
        assert "no-store" in client.get(path)["Cache-Control"]
    assert "<b>&" not in client.get(f"/leagues/{league['id']}/").text


def test_a_league_ranks_and_scores_among_its_members_hidden_ones_too(people, league):
    daily, (ann, bo, cy) = daily_of(), people
    make_result(daily, 5)
    for person, ms, moves in ((ann, 30, 70), (bo, 10, 90), (cy, 20, 80)):
        make_result(daily, ms, moves, player=person.player)
    set_player(bo.player, is_hidden=True)
    path, only = f"leaderboards/penguin/{daily.date}", f"league={league['id']}"
    board = ann.get(f"{path}?{only}")
    assert ([e["name"] for e in board["entries"]], board["me"]["rank"]) == (["Bo", "Cy", "Ann"], 3)
    assert ann.get(f"{path}?{only}&order=moves&offset=2")["entries"][0]["name"] == "Bo"
    assert [bar["count"] for bar in ann.get(f"{path}/histogram?{only}")] == [3]
    table = ann.get(f"standings/week/{daily.date}?{only}")["entries"]
    assert [(s["name"], s["points"]) for s in table] == [("Bo", 3), ("Cy", 2), ("Ann", 1)]


def test_to_a_stranger_a_league_is_the_same_as_none(league):
    stranger = Person("Di")

    def answers(key):
        day = "penguin/2027-01-13"
        calls = [
            *((method, f"leagues/{key}") for method in ("GET", "PATCH")),
            *(("POST", f"leagues/{key}/{action}") for action in ("invitation", "leave")),
            ("DELETE", f"leagues/{key}/members/{league['members'][1]['id']}"),
            ("GET", f"invitations/{key}"),
            ("GET", f"leaderboards/{day}?league={key}"),
            ("GET", f"leaderboards/{day}/histogram?league={key}"),
            ("GET", f"standings/week/2027-01-13?league={key}"),
        ]
        made = [stranger.ask(method, path, name="Mine") for method, path in calls]
        assert {answer.status_code for answer in made} == {404}
        for path in (f"/leagues/{key}/", f"/standings/?league={key}"):
            page = stranger.client.get(path)
            assert page.status_code == 404 and "Fika" not in page.text
        return [answer.json() for answer in made]

    assert answers(league["id"]) == answers("0" * 16) == answers("%00")


def test_only_the_owner_renames_removes_and_renews(people, league):
    (ann, bo, cy), path = people, f"leagues/{league['id']}"
    calls = [
        ("PATCH", path),
        ("DELETE", f"{path}/members/{league['members'][2]['id']}"),
        ("POST", f"{path}/invitation"),
    ]
    assert {bo.ask(*call, name="Bo’s").status_code for call in calls} == {403}
    assert bo.client.post(f"/{path}/", {"renew": ""}).status_code == 403
    assert ann.ask(*calls[0], name=" Øl  👩‍👩‍👧 ").json()["name"] == "Øl 👩‍👩‍👧"
    assert ann.ask("DELETE", f"{path}/members/{league['members'][0]['id']}").status_code == 400

    ann.ask(*calls[1])
    assert (ann.members(), cy.get("leagues")) == (["Ann", "Bo"], [])
    assert "removed" in cy.ask("POST", f"invitations/{league['invitation']}").json()["detail"]
    renewed = ann.ask(*calls[2]).json()["invitation"]
    assert cy.ask("POST", f"invitations/{league['invitation']}").status_code == 404
    assert cy.ask("POST", f"invitations/{renewed}").json()["size"] == 3


def test_ownership_passes_on_and_the_last_to_go_ends_the_league(people, league):
    ann, bo, cy = people
    assert ann.ask("POST", f"leagues/{league['id']}/leave").status_code == 204
    assert [person.get("leagues")[0]["is_owner"] for person in (bo, cy)] == [True, False]
    bo.player.delete()
    assert cy.get("leagues")[0]["is_owner"]
    cy.player.delete()
    assert not League.objects.exists()


def test_a_banned_owner_is_out_of_the_league_until_the_ban_is_undone(people, league):
    ann, bo, _ = people
    set_player(ann.player, is_banned=True)
    assert (bo.members(), bo.get("leagues")[0]["is_owner"]) == (["Bo", "Cy"], True)
    assert ann.get("leagues") == []
    assert "banned" in ann.ask("POST", f"invitations/{league['invitation']}").json()["detail"]
    set_player(ann.player, is_banned=False)
    assert (bo.members(), ann.get("leagues")[0]["is_owner"]) == (["Ann", "Bo", "Cy"], True)


def test_a_merge_keeps_every_league_and_ownership_and_the_export_lists_them(people):
    guest, (ann, bo, _) = create_guest(), people
    shared, _ = (leagues.create(player=guest, name=name) for name in ("Shared", "Solo"))
    for person in (bo, ann):
        leagues.join(player=person.player, league=shared)
    merge(guest=guest, into=ann.player)
    mine = [(league["name"], league["size"], league["is_owner"]) for league in ann.get("leagues")]
    assert mine == [("Shared", 2, True), ("Solo", 1, True)]
    exported = ann.get("me/export")
    assert [league["name"] for league in exported["leagues"]] == ["Shared", "Solo"]


@pytest.mark.parametrize(
    "name", ["", " \u200d ", "x" * 41, "a\x00b", "a\u202eb", "\ud800"], ids=ascii
)
def test_a_bad_name_is_refused_with_the_cause_and_makes_no_guest(client, name):
    answer = client.post("/api/v1/leagues", {"name": name}, "application/json")
    assert answer.status_code in (400, 422)
    assert not League.objects.exists() and not Player.objects.exists()


def test_a_refused_form_says_why_and_keeps_what_was_typed(client):
    page = client.post("/leagues/", {"name": "x" * 41})
    assert page.status_code == 400
    assert "1 to 40 characters" in page.text and "x" * 41 in page.text


def test_the_limits_on_size_and_number_are_kept(monkeypatch, people, league):
    monkeypatch.setattr(leagues, "MOST_MEMBERS", 3)
    monkeypatch.setattr(leagues, "MOST_LEAGUES", 1)
    full = Person("Di").ask("POST", f"invitations/{league['invitation']}")
    assert "full" in full.json()["detail"]
    assert "Leave one" in people[0].ask("POST", "leagues", name="More").json()["detail"]
    assert League.objects.count() == 1


@on_sqlite_only
def test_making_leagues_and_trying_invitations_are_rate_limited(settings, people):
    settings.RATE_LIMITS = True
    settings.RATES = settings.RATES | {"leagues": "1/day", "invitations": "1/hour"}
    ann = people[0]
    assert [ann.ask("POST", "leagues", name="L").status_code for _ in range(2)] == [201, 429]
    assert [ann.client.get("/leagues/join/guess/").status_code for _ in range(2)] == [404, 429]


def test_league_pages_take_no_more_queries_with_more_members(people, league, count_queries):
    ann, daily = people[0], daily_of()
    paths = "/leagues/", f"/leagues/{league['id']}/", "/api/v1/leagues"
    make_result(daily, 10, player=ann.player)
    few = [count_queries(ann.client, path) for path in paths]
    for ms in range(5):
        guest = make_result(daily, ms).player
        leagues.join(player=guest, league=League.objects.get(key=league["id"]))
        leagues.create(player=ann.player, name="More")
    assert [count_queries(ann.client, path) for path in paths] == few

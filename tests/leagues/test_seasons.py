from datetime import timedelta

from django.utils import timezone

from accounts import personal_data
from accounts.guests.merging import merge
from games.common import days, due
from games.models.tournament import Tournament
from games.tournaments import access, weekly
from leaderboards.leagues import leagues
from leaderboards.models import Membership, Season, SeasonPlace
from tests.support.boards import crowd, daily_of, set_player, set_void
from tests.support.clubs import Person
from tests.support.deals import make_result
from tests.support.tournaments import Evening


def win(*people, days_ago=0, game="penguin"):
    """They win a daily, in this order."""
    daily = daily_of(days_ago, game)
    for ms, person in enumerate(people, start=1):
        make_result(daily, ms, player=person.player)
    return daily


def test_a_season_scores_its_own_days_and_games_among_the_members(club):
    ann, bo, cy = club.ann, club.bo, club.cy
    club.start_season(games=["penguin"])
    win(Person("Stranger"), bo, ann, days_ago=3)
    win(cy, days_ago=4), win(cy, game="golf")
    assert club.table() == [(1, "Bo", 3), (2, "Ann", 2)]
    today = win(ann, cy)
    assert club.table() == [(1, "Ann", 5), (2, "Bo", 3), (3, "Cy", 2)]

    make_result(today, 9, player=bo.player)
    set_player(bo.player, is_hidden=True)
    assert club.table() == [(1, "Ann", 6), (2, "Bo", 5), (3, "Cy", 3)]
    set_void(today, "A leak")
    assert club.table() == [(1, "Bo", 3), (2, "Ann", 2)]
    bo.ask("POST", f"{club.path}/leave")
    assert club.table() == [(1, "Ann", 2)]


def test_a_tournament_of_members_gives_the_points_of_its_own_table(club):
    ann, bo, cy = club.ann, club.bo, club.cy
    club.start_season(counts="tournaments")
    held = club.hold_tournament(("golf", [bo, ann], [cy]), ("penguin", [], [cy, ann]))
    club.hold_tournament(("golf", [cy], []), days_ago=4)
    win(cy)
    assert club.table() == [(1, "Ann", 4), (1, "Bo", 4), (3, "Cy", 3)]
    assert sorted(held.entrants.values_list("points", flat=True)) == [3, 4, 4]


def test_an_evening_scores_for_members_only_and_a_voided_round_for_nobody(club, time_machine):
    club.start_season()
    evening = Evening(time_machine, director=club.ann.client, club=club.league.key)
    evening.clients = {"Bo": club.bo.client, "Cy": club.cy.client}
    for name in ("Visitor", "Bo", "Cy"):
        evening.enter(name)
    evening.wait(200)
    evening.win("Bo", 90_000), evening.win("Visitor", 100_000)
    assert club.table() == []
    evening.give_up("Cy", 3)
    evening.wait(10)
    assert club.table() == [(1, "Bo", 3), (2, "Cy", 1)]
    evening.ask(None, "POST", "/rounds/1/void")
    assert club.table() == []


def test_what_counts_can_change_and_a_tournament_is_one_of_the_best_results(club):
    ann, bo = club.ann, club.bo
    club.start_season()
    club.hold_tournament(("golf", [ann, Person("Visitor")], [bo]), ("penguin", [ann], []))
    win(bo, ann, days_ago=1), win(bo, ann)
    for plan, points in (
        ({}, {"Ann": 9, "Bo": 7}),
        ({"best": 1}, {"Ann": 5, "Bo": 3}),
        ({"counts": "dailies"}, {"Ann": 4, "Bo": 6}),
        ({"games": ["golf"]}, {"Ann": 3, "Bo": 1}),
    ):
        ann.ask("PUT", club.season, **club.plan(**plan))
        assert {name: scored for _, name, scored in club.table()} == points


def test_a_season_is_frozen_once_its_last_ranking_has_closed(club, time_machine):
    club.start_season()
    daily = win(club.bo)
    time_machine.move_to(days.ranking_closes_at(daily.date) - timedelta(seconds=1))
    due.run_due()
    assert not club.ann.get(club.season)["is_frozen"]
    make_result(daily, 0, player=club.cy.player)
    time_machine.shift(timedelta(seconds=10))
    due.run_due()
    [season] = club.ann.get(f"{club.path}/seasons")
    assert (season["is_frozen"], season["champions"]) == (True, ["Cy"])
    for page in (club.page, f"{club.page}history/"):
        assert "<b>Cy</b>" in club.bo.client.get(page).text

    plan = {field: season[field] for field in ("name", "first_day", "last_day")}
    assert "only its name" in club.ann.ask("PUT", club.season, **plan, best=1).json()["detail"]
    club.ann.client.post(f"/{club.season}/change/", {"name": "Renamed"})
    assert club.ann.get(club.season)["name"] == "Renamed"
    club.appoint(club.bo)
    assert [each.ask("DELETE", club.season).status_code for each in (club.bo, club.ann)] == [
        403,
        204,
    ]


def test_the_freeze_waits_for_a_tournament_that_is_still_being_played(club, time_machine):
    club.start_season()
    club.hold_tournament(("golf", [club.bo], []))
    Tournament.objects.update(ended_at=None)
    club.end_season(time_machine)
    assert not club.ann.get(club.season)["is_frozen"]
    Tournament.objects.update(ended_at=timezone.now())
    time_machine.shift(timedelta(minutes=2))
    due.run_due()
    assert club.ann.get(club.season)["champions"] == ["Bo"]


def test_nothing_that_befalls_a_member_moves_a_place_in_a_frozen_table(club, time_machine):
    ann, bo, cy = club.ann, club.bo, club.cy
    di, ed, flo = (Person(name) for name in ("Di", "Ed", "Flo"))
    for person in (di, ed, flo):
        club.join(person, "")
    club.start_season()
    win(di, ed, flo, cy, bo, ann)
    club.end_season(time_machine)

    personal_data.erase(di.player)
    set_player(ed.player, is_banned=True)
    flo.ask("POST", f"{club.path}/leave")
    merge(guest=cy.player, into=bo.player)
    ann.ask("PATCH", club.seat(ann), name="Annie")
    names = [None, None, "Flo", "Bo", "Bo", "Annie"]
    assert club.table() == [(at + 1, name, 7 - at) for at, name in enumerate(names)]
    assert not SeasonPlace.objects.filter(name="Di").exists()
    assert [row["place"] for row in bo.get("me/export")["league_seasons"]] == [4, 5]
    assert bo.client.get(f"/{club.season}/").text.count("A former member") == 2


def test_a_bad_plan_is_refused_with_the_cause(club):
    club.start_season(first=10, last=20)
    assert club.bo.ask("POST", f"{club.path}/seasons", **club.plan()).status_code == 403
    for plan, cause in (
        (club.plan(2, 1), "before the first"),
        (club.plan(-5, -1), "in the past"),
        (club.plan(-400, 0), "a year"),
        (club.plan(first_day="9999-12-31", last_day="9999-12-31"), "a year"),
        (club.plan(0, 10), "overlap with Winter"),
        (club.plan(games=["chess"]), "not played here"),
        (club.plan(best=0), "from 1 to"),
        (club.plan(name=" "), "1 to 40"),
    ):
        assert cause in club.ann.ask("POST", f"{club.path}/seasons", **plan).json()["detail"]
    page = club.ann.client.post(f"{club.page}seasons/new/", club.plan(last_day="soon"))
    assert page.status_code == 400 and "Last day: " in page.text and 'value="Winter"' in page.text


def test_the_form_offers_a_season_that_follows_the_last_one(club):
    club.start_season(best=8, games=["golf"])
    form = f"{club.page}seasons/new/"
    offered = club.ann.client.get(form).context["typed"]
    assert club.ann.client.post(form, offered).url == club.page
    new = Season.objects.get(name="Season 2")
    assert (new.first_day, new.best, new.games) == (days.today() + timedelta(days=1), 8, ["golf"])


def test_organisers_plan_and_direct_the_clubs_tournaments(club):
    ann, bo, cy = club.ann, club.bo, club.cy
    plan = {
        "name": "Friday",
        "starts_at": "2027-01-15T19:00",
        "rounds": [{"game": "golf", "seconds": 300}],
        "repeats_weekly": True,
        "club": club.league.key,
    }
    for outsider in (bo, Person("Stranger")):
        assert outsider.ask("POST", "tournaments", **plan).status_code == 403
    key = ann.ask("POST", "tournaments", **plan).json()["id"]
    tournament = Tournament.objects.get()
    assert f"/{key}/" in cy.client.get(club.page).text
    club.appoint(bo)
    pauses = [each.ask("PUT", f"tournaments/{key}/pause", is_paused=True) for each in (cy, bo)]
    assert [answer.status_code for answer in pauses] == [403, 200]
    assert access.host_of(tournament, cy.player) == ("Fika", club.page, "Cy")
    assert access.host_of(tournament, None) == ("Fika", None, "")

    assert "not a member" in Person("Caller").client.get(f"/tournaments/{key}/").text
    assert "not a member" not in cy.client.get(f"/tournaments/{key}/").text
    club.appoint(bo, "owner"), club.appoint(ann, "member", by=bo)
    assert ann.ask("DELETE", f"tournaments/{key}").status_code == 403

    later = weekly.repeat(tournament)
    club.hold_tournament(("golf", [cy, bo], []), days_ago=7)
    listed = cy.get(f"{club.path}/tournaments")
    assert [each["id"] for each in listed["coming"]] == [key, later.key]
    assert [each["winners"] for each in listed["past"]] == [["Cy"]]


def test_a_full_clubs_pages_take_no_more_queries_than_a_small_ones(club, count_queries):
    club.start_season()
    daily = win(club.ann, club.bo)
    club.hold_tournament(("golf", [club.ann], [club.bo]))
    only = f"?league={club.league.key}"
    paths = [
        *(club.page + page for page in ("", "members/", "history/")),
        *(f"/{page}/" for page in (club.season, club.seat(club.cy))),
        *(f"/api/v1/{route}" for route in (club.path, club.season)),
        f"/penguin/daily/{daily.date}/board/{only}",
    ]

    def queries():
        club.ann.client.get(club.page)
        return [count_queries(club.ann.client, path) for path in paths]

    few = queries()
    crowd(daily, leagues.MOST_MEMBERS - 3)
    newcomers = daily.runs.filter(player__membership=None).values_list("player", flat=True)
    Membership.objects.bulk_create(Membership(league=club.league, player_id=pk) for pk in newcomers)
    assert queries() == few
    assert "full" in club.join(Person("Late"), "Late").json()["detail"]
    assert club.table()[0] == (1, "Ann", (2 + 498) + 3)
    by_places = club.ann.get(f"standings/week/{daily.date}{only}")
    assert (by_places["total"], by_places["me"]["points"]) == (499, 499)

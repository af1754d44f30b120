"""Setting a tournament up, its deals, and what is refused."""

from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from games.deals import rounds
from games.models.stock import StockedDeal
from games.models.tournament import Round
from games.tournaments import entries, view
from tests.support import accounts, tournaments
from tests.support.deals import FREE, make_daily, make_deal

GOLF = {"game": "golf", "seconds": 60}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": " "}, "1 to 60 characters"),
        ({"name": "a\u202eb"}, "invisible"),
        ({"starts_at": "2020-01-01T19:00:00Z"}, "already passed"),
        ({"starts_at": "9999-12-31T23:59:59"}, "within a year"),
        ({"zone": "../x"}, "time zone"),
        ({"is_public": True}, "Only a curator"),
        ({"rounds": []}, "at least 1"),
        ({"rounds": [GOLF] * 11}, "at most 10"),
        ({"rounds": [GOLF | {"seconds": 59}]}, "60"),
        ({"rounds": [GOLF, GOLF | {"game": "whist"}]}, "Round 2: This site has no such game"),
        ({"rounds": [GOLF | {"deal": "hello"}]}, "Round 1: "),
        ({"rounds": [GOLF | {"game": "freecell", "deal": "ms1 ms2"}]}, "one deal"),
        ({"rounds": [GOLF | {"game": "freecell", "deal": "0"}]}, "not a Microsoft number"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(db, client, change, cause):
    assert cause in str(tournaments.plan(client, **change)["detail"])
    assert not Round.objects.exists()


def test_the_door_takes_one_name_each_and_no_more_than_fit(evening, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 2)
    evening = evening("Anna")
    assert "already called" in evening.enter("Other", " ANNA ").text
    assert (
        evening.enter("Other", "李").status_code
        == evening.enter("Anna", "Anna B").status_code
        == 200
    )
    assert "full" in evening.enter("Third").text
    assert [name for _, name, _ in evening.table()] == ["Anna B", "李"]
    assert evening.view(None)["me"] is None
    assert evening.ask("Anna", "DELETE", "/entry").json()["size"] == 1


def test_an_entrant_below_the_rows_that_are_sent_still_gets_their_own(evening, monkeypatch):
    monkeypatch.setattr(view, "TABLE_ROWS", 1)
    answer = evening("First").enter("Second").json()
    assert (answer["size"], len(answer["standings"]), answer["me"]["name"]) == (2, 1, "Second")


def test_names_stay_text_in_the_spreadsheet_and_the_calendar(evening):
    name = 'Fika; "b",\\nEND:VEVENT'
    evening = evening(name=name, repeats_weekly=True, zone="Europe/Stockholm")
    evening.enter("A", '=1+1";=2')
    assert '"\'=1+1"";=2"' in evening.ask("A", "GET", "/results.csv").text
    calendar = Calendar.from_ical(evening.ask("A", "GET", "/calendar.ics").content)
    [event] = calendar.events
    assert str(event["summary"]) == name
    assert (event.start, event["rrule"]["freq"]) == (
        evening.row.starts_at.replace(microsecond=0),
        ["WEEKLY"],
    )
    assert calendar.get_missing_tzids() == set()


def test_a_directors_deal_is_proved_kept_secret_and_scores_nothing_for_them(evening):
    evening = evening("A", rounds=[GOLF | {"deal": FREE["golf"][0]}], hours=1)
    assert evening.view()["rounds"][0]["own_deal"] == "proving"
    rounds.deal_round(Round.objects.get().pk)
    soon = (timezone.now() + timedelta(seconds=5)).isoformat()
    kept = [GOLF | {"keeps_deal_of": 1}]
    answer = evening.ask(None, "PUT", name="Sooner", starts_at=soon, rounds=kept)
    assert answer.json()["rounds"][0]["own_deal"] == "proved"
    assert FREE["golf"][0][:11] not in answer.text
    assert evening.ask(None, "PUT", name="Late", starts_at=soon, rounds=kept).status_code == 409
    evening.clients["Director"] = evening.director
    evening.enter("Director"), evening.wait(5)
    assert evening.run("A").deal.deck == FREE["golf"][0]
    evening.give_up("Director", FREE["golf"][1][:9]), evening.give_up("A", FREE["golf"][1][:1])
    evening.wait(1)
    assert evening.table() == [(1, "A", 1), (2, "Director", 0)]


def test_the_site_deals_in_place_of_a_deal_that_is_lost_its_own_or_never_proved(evening):
    daily = make_daily("golf")
    given = [("freecell", "#11,982"), ("golf", daily.deal.deck), ("golf", FREE["golf"][0])]
    evening = evening(rounds=[GOLF | {"game": game, "deal": deal} for game, deal in given])
    StockedDeal.objects.create(deal=make_deal("freecell", is_raced=True), game="freecell")
    for round in Round.objects.all()[:2]:
        rounds.deal_round(round.pk)
    evening.wait(400)
    seen = evening.view()
    assert [each["own_deal"] for each in seen["rounds"]] == ["lost", "reserved", "late"]
    assert seen["status"] == "ended"
    assert not daily.deal.rounds.exists()


def test_with_no_deal_in_stock_a_worker_is_asked_and_the_round_waits_for_it(
    evening, client, queued
):
    evening = evening(rounds=[GOLF | {"game": "penguin", "grade": 2}])
    evening.wait(60)
    assert evening.view()["status"] == "waiting"
    rounds.deal_round(*queued[-1])
    evening.wait(4)
    assert evening.view()["status"] == "playing"
    assert Round.objects.get().deal.is_raced


def test_any_curator_directs_a_public_one(db, curator, client):
    key = tournaments.plan(curator, hours=2, is_public=True)["id"]
    assert key in client.get("/tournaments/").text
    private = tournaments.plan(client, hours=2)["id"]
    assert private not in curator.get("/tournaments/").text
    assert accounts.send(curator, f"DELETE tournaments/{private}").status_code == 403
    assert accounts.send(client, f"DELETE tournaments/{key}").status_code == 403

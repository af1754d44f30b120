"""Rounds open and close by themselves, and as the director says."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.common import due
from games.curation import seen_deals
from games.models import Run
from games.models.stock import StockedDeal
from games.models.tournament import Tournament
from games.runs import contest, store
from games.runs.referee import Referee
from games.tournaments import weekly
from tests.support import accounts, duels


def test_a_round_has_one_clock_and_lets_nobody_in_early(evening):
    evening = evening("Early")
    refusal = evening.ask("Early", "POST", "/run")
    assert (refusal.status_code, refusal["Retry-After"]) == (425, "10")
    evening.wait(25)
    assert evening.ask("Early", "POST", "/run").status_code == 425
    evening.ask("Early", "POST", "/run?early=true"), evening.ask("Early", "DELETE", "/entry")
    evening.enter("Early")
    early = evening.ask("Early", "POST", "/run?early=true").json()
    assert evening.view()["status"] == "waiting"
    evening.wait(65)
    assert evening.ask("Late", "POST", "/run").status_code == 403
    evening.enter("Late")
    assert (evening.run("Early").key, evening.run("Early").status) == (early["id"], "playing")
    assert (
        evening.run("Late").started_at == evening.run("Early").started_at == evening.row.starts_at
    )


def test_time_ends_open_runs_and_a_move_after_it_counts_for_nothing(evening):
    evening = evening("Mover Straggler")
    evening.wait(30)
    for name, second in ("Mover", 299), ("Straggler", 301):
        referee = Referee(evening.run(name))
        referee.judge(1, duels.LINE[0], referee.started + second)
        store.append_all([referee.take_unsaved()])
    evening.wait(302)
    assert set(Run.objects.values_list("status", flat=True)) == {"given_up"}
    assert evening.table() == [(1, "Mover", 1), (2, "Straggler", 0)]
    assert (
        evening.enter("Too late").status_code
        == evening.ask("Mover", "POST", "/run").status_code
        == 409
    )


def test_after_a_long_outage_the_rounds_that_are_left_can_still_be_played(evening, time_machine):
    evening = evening("A", rounds=2)
    evening.wait(40)
    time_machine.shift(timedelta(hours=2))
    due.run_due()
    evening.wait(3)
    assert evening.run("A").round.number == 2
    assert evening.run("A").started_at == timezone.now()


def test_cards_stay_secret_until_the_round_closes_also_from_winners_and_staff(evening):
    evening = evening("Done Playing")
    evening.wait(30)
    run = evening.win("Done", 60_000)
    routes = f"GET runs/{run.key}", f"GET recordings/{run.key}", f"GET analyses/{run.key}"
    for client in evening.clients["Done"], evening.director:
        assert {accounts.send(client, route).status_code for route in routes} == {403}
        assert "still open" in client.get(f"/runs/{run.key}/").text
    assert run.deal.deck not in accounts.send(evening.clients["Done"], "GET me/export").text
    assert seen_deals.is_being_raced(run.deal)
    assert not StockedDeal.objects.exists()
    evening.give_up("Playing", 1), evening.wait(1)
    assert accounts.send(evening.director, routes[0]).json()["deck"] == run.deal.deck
    assert not seen_deals.is_being_raced(run.deal)
    assert evening.id in evening.clients["Done"].get(f"/runs/{run.key}/").text
    evening.view("Outsider")
    assert evening.id not in evening.clients["Outsider"].get(f"/runs/{run.key}/").text


def test_the_director_starts_early_extends_and_pauses_and_a_double_tap_adds_nothing(evening):
    evening = evening("A", rounds=2, hours=5)
    for _ in range(2):
        assert evening.ask(None, "POST", "/rounds/1/start").status_code == 200
        evening.wait(5)
    entered = contest.of(evening.run("A").round)
    for _ in range(2):
        evening.ask(None, "PATCH", "/rounds/1", seconds=420)
    assert evening.ask(None, "PATCH", "/rounds/1", seconds=100).status_code == 400
    assert evening.ask(None, "POST", "/rounds/2/start").status_code == 409
    evening.ask(None, "PUT", "/pause", is_paused=True)
    evening.wait(419)
    assert not entered.enforce_deadline(timezone.now()), "a socket's older copy of the round"
    evening.wait(600)
    assert [each["is_closed"] for each in evening.view()["rounds"]] == [True, False]
    assert evening.ask(None, "PATCH", "/rounds/1", seconds=999).status_code == 409
    assert evening.ask("A", "POST", "/run").status_code == 425
    evening.ask(None, "PUT", "/pause", is_paused=False), evening.wait(10)
    assert evening.run("A").round.number == 2


def test_a_void_round_scores_nothing_and_a_removed_entrant_is_counted_out(evening):
    evening = evening("A B C", rounds=3)
    evening.wait(30)
    evening.win("A", 50_000), evening.win("B", 60_000), evening.give_up("C", 2)
    evening.wait(21)
    evening.win("C", 50_000)
    cut_short = evening.run("A")
    evening.ask(None, "POST", "/rounds/2/void")
    cut_short.refresh_from_db()
    assert cut_short.is_over
    assert evening.table() == [(1, "A", 4), (2, "B", 3), (3, "C", 1)]
    evening.wait(21)
    route = f"/entrants/{evening.view('A')['me']['entrant']}"
    evening.run("A"), evening.ask(None, "PATCH", route, is_removed=True)
    assert evening.table() == [(1, "B", 3), (2, "C", 1)]
    assert evening.enter("A").status_code == evening.ask("A", "POST", "/run").status_code == 403
    evening.ask("B", "DELETE", "/entry"), evening.give_up("C", 1), evening.wait(1)
    assert evening.view()["status"] == "ended", "nobody waits for those who are gone"
    evening.ask(None, "PATCH", route, is_removed=False)
    assert evening.table() == [(1, "A", 4), (2, "B", 3), (3, "C", 2)]
    evening.wait(86_401)
    assert "final" in evening.ask(None, "POST", "/rounds/1/void").text


def test_one_that_stays_paused_ends_after_a_day(evening):
    evening = evening("A")
    evening.ask(None, "PUT", "/pause", is_paused=True), evening.wait(90_000)
    assert evening.view()["status"] == "ended"


def test_a_weekly_one_keeps_its_hour_through_daylight_saving_and_ends_when_nobody_comes(
    evening, time_machine
):
    time_machine.move_to(datetime(2027, 3, 26, 17, 59, 30, tzinfo=UTC), tick=False)
    evening = evening(repeats_weekly=True, zone="Europe/Stockholm")
    duels.stock_up(4)
    for seconds in 330, 360:
        assert evening.ask(None, "PATCH", "/rounds/1", seconds=seconds).status_code == 200
    evening.wait(400)
    later = Tournament.objects.get(key=evening.view()["later"])
    assert later.starts_at == datetime(2027, 4, 2, 17, tzinfo=UTC)
    assert (later.director, later.rounds.get().seconds) == (evening.row.director, 300)
    screen = f"/tournaments/{evening.id}/screen/"
    assert evening.director.get(screen).status_code == 200
    evening.wait(2 * 86_400)
    assert evening.director.get(screen).url == f"/tournaments/{later.key}/screen/"
    evening.wait(40 * 86_400)
    assert (Tournament.objects.count(), Tournament.objects.filter(ended_at=None).count()) == (4, 0)


def test_a_site_gets_one_weekly_tournament_which_a_curator_can_cancel_for_good(
    db, at_noon, curator, client
):
    first = weekly.found_site_series()
    assert first.starts_at == datetime(2027, 1, 17, 19, tzinfo=UTC)
    assert "Veckans turnering" in client.get("/sv/compete/").text
    assert accounts.send(curator, f"DELETE tournaments/{first.key}").json()["is_cancelled"]
    assert weekly.found_site_series() is None
    assert not Tournament.objects.filter(ended_at=None).exists()

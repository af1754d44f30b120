import pytest
from django.test import Client

from accounts import personal_data
from accounts.guests.merging import merge
from accounts.models import Player
from games.models import Run
from games.models.report import Report
from games.moderation import rulings
from games.runs import ranking
from tests.support.deals import make_daily, make_result, start_run
from tests.support.staff import signed_in

pytestmark = pytest.mark.usefixtures("db", "at_noon")


@pytest.fixture
def run():
    return make_result(make_daily("penguin"), 60_000)


def report(client, key, about="run", note="", **headers):
    body = {"about": about, "note": note}
    return client.post(f"/api/v1/runs/{key}/reports", body, "application/json", headers=headers)


def test_a_strangers_report_queues_a_run_and_leaves_it_ranked(client, run):
    assert not rulings.queue().exists()
    assert report(client, run.key, note=" too\x00 good\n").status_code == 200
    assert list(rulings.queue()) == [run]
    assert Report.objects.get().note == "too good"
    assert ranking.current().rank_of(run.pk) == 1


def test_repeats_count_once_and_a_name_once_across_its_runs(client, run):
    other = make_result(make_daily("golf"), 30_000, player=run.player)
    for key, about in [(run.key, "run"), (run.key, "name"), (other.key, "name")] * 2:
        assert report(client, key, about).status_code == 200
    report(Client(), run.key)
    assert sorted(Report.objects.values_list("about", flat=True)) == ["name", "run", "run"]


def test_only_another_players_visible_finished_run_can_be_reported(client, run):
    held = make_result(run.daily, 1000)
    Run.objects.filter(pk=held.pk).update(review="held")
    for key in (held.key, start_run(run.daily).key, "0" * 16, "a%00b"):
        assert report(client, key).status_code == 404
    assert report(client, run.key, about="hat").status_code == 422
    assert report(client, run.key, note="x" * 301).status_code == 422
    assert report(Client(enforce_csrf_checks=True), run.key).status_code == 403
    client.force_login(run.player)
    refusal = report(client, run.key, **{"X-Language": "sv"})
    assert (refusal.status_code, refusal.json()["detail"]) == (400, "Du kan inte anmäla dig själv.")
    assert not Report.objects.exists()


def test_reports_are_rate_limited(client, run, settings):
    settings.RATE_LIMITS, settings.RATES = True, settings.RATES | {"reports": "2/day"}
    assert [report(client, run.key).status_code for _ in range(3)] == [200, 200, 429]


def test_a_merge_keeps_each_report_once_and_the_export_has_only_ones_own(client, run):
    account = Player.objects.create(username="account")
    report(signed_in(account), run.key)
    report(client, run.key)
    report(client, run.key, "name", "rude")
    merge(guest=Report.objects.get(about="name").reporter, into=account)
    exported = personal_data.export(account)["reports"]
    assert [(r["about"], r["note"]) for r in exported] == [("run", ""), ("name", "rude")]
    assert personal_data.export(run.player)["reports"] == []

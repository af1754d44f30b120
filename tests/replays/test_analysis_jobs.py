"""The analysis job, requested through the API. The tests run its queued tasks themselves."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.players import create_guest
from games import engine
from games.models import Hint
from games.models.analysis import Analysis
from games.replays import analysis_worker
from tests.support.deals import FREE, KNOWN, deciding_line, make_daily, make_free_deal, start_run
from tests.support.ended_runs import end_run
from tests.support.games import line_to_a_mistake
from tests.support.staff import signed_in

pytestmark = pytest.mark.usefixtures("db", "at_noon")


@pytest.fixture
def queue(queued, monkeypatch):
    """One search a slice, so that a job takes several."""
    monkeypatch.setattr(analysis_worker, "SLICE_SECONDS", -1)
    return queued


@pytest.fixture
def run(client):
    """The client's own run: a mistake, an undo, and then a win."""
    run = start_run(make_daily("australian"))
    client.force_login(run.player)
    *start, mistake = line_to_a_mistake(run.deal.opening(), KNOWN["australian"][1])
    rest = deciding_line("australian")[len(start) :]
    run.mistake_at = len(start) + 1
    return end_run(run, [*start, mistake, "undo", *rest])


def work_off(queue):
    while queue:
        analysis_worker.take_turn(*queue.pop(0))


def test_one_job_serves_all_who_ask_and_its_report_is_kept(client, run, queue):
    path = f"/api/v1/analyses/{run.key}"
    assert client.get(path).status_code == 404
    for _ in range(3):
        assert client.post(path).json() == {"status": "working", "percent": 0, "report": None}
    assert len(queue) == 1
    analysis_worker.take_turn(*queue.pop())
    assert 0 < client.get(path).json()["percent"] < 100
    work_off(queue)

    job = client.post(path).json()
    report, at = job["report"], run.mistake_at
    assert (job["status"], job["percent"], queue) == ("done", 100, [])
    verdicts = [(each["first"], each["verdict"]) for each in report["stretches"]]
    assert verdicts == [(0, "won"), (at, "lost"), (at + 1, "won")]
    assert [(each["step"], each["regained_at"]) for each in report["mistakes"]] == [(at, at + 1)]
    assert (report["time"]["lost"], report["time"]["won"]) == (1000, run.ms - 1000)
    assert (report["moves"], report["taken_back"], report["par"]) == (run.moves, 1, run.deal.par)
    assert (report["progress"][-1], report["way_on"]) == (100, [])


def test_a_lost_task_is_sent_again_and_a_repeated_one_is_dropped(client, run, queue, time_machine):
    path = f"/api/v1/analyses/{run.key}"
    client.post(path)
    analysis_worker.take_turn(*queue.pop())
    queue.clear()
    statuses = []
    for _ in range(3):
        time_machine.shift(timedelta(seconds=4))
        statuses.append(client.get(path).json()["status"])
    assert statuses == ["working", "working", "unanswered"]
    for task in [queue.pop() for _ in range(3)]:
        analysis_worker.take_turn(*task)
    assert len(queue) <= 1
    assert client.get(path).json()["status"] != "unanswered"
    work_off(queue)
    assert client.get(path).json()["status"] == "done"


def test_a_worker_killed_in_a_slice_loses_only_that_slice(client, run, queue, time_machine):
    path = f"/api/v1/analyses/{run.key}"
    client.post(path)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("games.solver.solve", lambda *_: exit())
        work_off(queue)
    time_machine.shift(timedelta(seconds=4))
    client.get(path)
    work_off(queue)
    assert len(client.get(path).json()["report"]["mistakes"]) == 1


def test_a_waiting_hint_goes_first(client, run, queue):
    client.post(f"/api/v1/analyses/{run.key}")
    hint = Hint.objects.create(player=run.player, deal=run.deal, line="")
    analysis_worker.take_turn(*queue.pop())
    assert (Analysis.objects.get().notes, len(queue)) == (None, 1)
    hint.delete()
    work_off(queue)
    assert Analysis.objects.get().report


def test_analysis_keeps_the_secret_even_when_it_is_stored(client, run, queue):
    path = f"/api/v1/analyses/{run.key}"
    client.post(path)
    work_off(queue)
    for outsider in (Client(), signed_in(start_run(run.daily).player)):
        assert (outsider.get(path).status_code, outsider.post(path).status_code) == (403, 403)
    assert client.post("/api/v1/analyses/no%00such").status_code == 404
    run.player.delete()
    assert not Analysis.objects.exists()


def test_only_new_analyses_count_against_the_rate(client, run, queue, settings):
    settings.RATE_LIMITS, settings.RATES = True, settings.RATES | {"analyses": "1/hour"}
    other = end_run(start_run(run.daily, create_guest()), [])
    codes = [client.post(f"/api/v1/analyses/{each.key}").status_code for each in (run, run, other)]
    assert codes == [200, 200, 429]


def test_a_free_game_is_analysed_with_its_undos_and_shown_the_win_it_gave_up(client, queue):
    deal, proof = make_free_deal("australian"), FREE["australian"][1]
    line = line_to_a_mistake(deal.opening(), proof)
    steps = [*line, "undo"]
    game = {"key": "a" * 32, "deal": deal.pk, "moves": line[:-1], "ms": 60_000}
    log = {"steps": steps, "times": list(range(len(steps)))}

    def send(**changes):
        return client.post("/api/v1/me/games", game | log | changes, "application/json")

    assert "one time for each" in send(times=[1]).json()["detail"]
    assert "lead to the line" in send(moves=[]).json()["detail"]
    assert "Move 1 is illegal" in send(steps=["undo"], times=[1]).json()["detail"]
    assert send().status_code == 200
    client.post(f"/api/v1/analyses/{game['key']}")
    work_off(queue)
    report = client.get(f"/api/v1/analyses/{game['key']}").json()["report"]
    assert [mistake["step"] for mistake in report["mistakes"]] == [len(line)]
    assert engine.is_won(engine.play_line(deal.opening(), line[:-1] + report["way_on"]))
    assert report["time"]["thinks"] == [{"at": len(steps), "ms": 60_000 - len(line)}]

    assert send(key="b" * 32, steps=[], times=[]).status_code == 200
    client.post(f"/api/v1/analyses/{'b' * 32}")
    work_off(queue)
    assert client.get(f"/api/v1/analyses/{'b' * 32}").json()["report"]["time"] is None


def test_a_mistakes_reason_is_stored_once_and_read_in_each_readers_language(client, run, queue):
    path = f"/api/v1/analyses/{run.key}"
    client.post(path)
    work_off(queue)

    def mistake(**headers):
        return client.get(path, headers=headers).json()["report"]["mistakes"][0]

    english, swedish = mistake(), mistake(x_language="sv")
    assert english["reason"].startswith("That ") and swedish["reason"].startswith("Det ")
    assert english["cards"] == swedish["cards"] != []

    analysis = Analysis.objects.get()
    del analysis.report["mistakes"][0]["why"]  # as an earlier release stored it
    analysis.save()
    assert mistake() == english | {"reason": None, "cards": []}

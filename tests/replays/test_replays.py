"""Who may watch which replay, and what a ghost reveals."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.players import create_guest
from games.models import Race, Run
from tests.support.boards import set_player
from tests.support.deals import KNOWN, deciding_line, make_daily, make_deal, start_run
from tests.support.ended_runs import end_run
from tests.support.staff import signed_in

pytestmark = pytest.mark.usefixtures("db", "at_noon")

DECK, PROOF = KNOWN["australian"]
STEPS = [PROOF[0], "undo", PROOF[0], "restart", *deciding_line("australian")]


@pytest.fixture
def run():
    return end_run(start_run(make_daily("australian")), STEPS)


def ways_in(run):
    day = f"australian/{run.daily.date}"
    return [
        f"/runs/{run.key}/",
        f"/sv/runs/{run.key}/analysis/",
        f"/api/v1/recordings/{run.key}",
        f"/australian/daily/{run.daily.date}/solution/",
        f"/api/v1/dailies/{day}/solution",
    ]


def ghost(client, daily, rival):
    return client.get(f"/api/v1/dailies/{daily.game}/{daily.date}/ghosts/{rival}")


def test_a_recording_has_every_step_and_the_finish(run):
    recording = signed_in(run.player).get(f"/api/v1/recordings/{run.key}").json()
    assert recording["steps"] == STEPS + run.finish.split()
    assert recording["times"][:2] == [1000, 2000]
    assert recording["times"][-1] == recording["ms"] == run.ms
    assert (recording["deck"], recording["name"]) == (DECK, run.player.name)


def test_the_cards_open_to_who_has_ended_a_run_and_to_all_when_the_ranking_closes(
    run, time_machine
):
    playing = start_run(run.daily)
    rival = signed_in(playing.player)
    for path in ways_in(run):
        for client in (Client(), rival):
            response = client.get(path)
            assert response.status_code == 403
            assert DECK[:14] not in response.text and PROOF[5] not in response.text
    page = Client().get(f"/runs/{run.key}/").text
    assert f"/australian/daily/{run.daily.date}/?ghost={run.key}" in page and "open-report" in page
    assert "still being played" in signed_in(run.player).get(f"/runs/{playing.key}/").text

    end_run(playing, [])
    assert all(DECK in rival.get(path).text for path in ways_in(run))
    time_machine.shift(timedelta(hours=13, seconds=1))
    assert all(DECK in Client().get(path).text for path in ways_in(run))
    tomorrow = make_daily("australian", run.daily.date + timedelta(days=2), "DCHS")
    assert Client().get(f"/australian/daily/{tomorrow.date}/solution/").status_code == 404
    assert ghost(Client(), tomorrow, "solver").status_code == 404


def test_a_race_is_watched_when_it_is_over():
    race = Race.objects.create(deal=make_deal("australian"), starts_at=timezone.now())
    run = Run.objects.create(player=create_guest(), race=race, started_at=race.starts_at)
    path = f"/runs/{end_run(run, STEPS).key}/"
    Race.objects.update(ended_at=None)
    assert "This race is still on" in Client().get(path).text
    assert DECK in signed_in(run.player).get(path).text
    Race.objects.update(ended_at=timezone.now())
    assert DECK in Client().get(path).text


def test_a_hidden_player_is_nameless_to_others_and_a_banned_one_is_gone(run):
    finished = signed_in(end_run(start_run(run.daily), []).player)
    paths = [*ways_in(run)[:3], f"/api/v1/dailies/australian/{run.daily.date}/ghosts/{run.key}"]
    paths.append(f"/api/v1/runs/{run.key}")
    set_player(run.player, is_hidden=True)
    for path in paths:
        assert run.player.name in signed_in(run.player).get(path).text
        assert run.player.name not in finished.get(path).text + Client().get(path).text
    assert ghost(finished, run.daily, "leader").status_code == 404
    set_player(run.player, is_hidden=False, is_banned=True)
    assert {finished.get(path).status_code for path in paths} == {404}
    assert ghost(finished, run.daily, "leader").status_code == 404


def test_a_ghost_is_times_and_percentages_for_anyone(run, client):
    line = deciding_line("australian")
    fast, slow = (
        end_run(start_run(run.daily), line, [pace * n for n in range(len(line))])
        for pace in (333, 5000)
    )
    found = {rival: ghost(client, run.daily, rival) for rival in ("leader", "median", slow.key)}
    assert [each.json()["run"] for each in found.values()] == [fast.key, run.key, slow.key]
    for response in (*found.values(), ghost(client, run.daily, "solver")):
        trace = response.json()
        assert set(trace) == {"run", "name", "is_won", "ms", "times", "percents"}
        assert (trace["times"][-1], trace["percents"][-1]) == (trace["ms"], 100)
        assert all(time % 1000 == 0 for time in trace["times"][:-1])
        assert len(trace["percents"]) > 10

    elsewhere = end_run(start_run(make_daily("golf")), [])
    for rival in (start_run(run.daily).key, elsewhere.key, "no%00such"):
        assert ghost(client, run.daily, rival).status_code == 404
    assert ghost(client, elsewhere.daily, elsewhere.key).json()["is_won"] is False

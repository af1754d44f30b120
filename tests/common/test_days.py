from datetime import UTC, date, datetime, timedelta

import pytest

from games.common import days
from leaderboards.boards.results import rank_of
from tests.support.deals import make_daily, start_run, win_run

DAY = date(2027, 1, 15)
MIDNIGHT = datetime(2027, 1, 15, 23, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


@pytest.fixture(autouse=True)
def in_stockholm(settings):
    settings.TIME_ZONE = "Europe/Stockholm"


@pytest.mark.parametrize(("day", "hours"), [(date(2027, 3, 28), 23), (date(2027, 10, 31), 25)])
def test_the_countdown_is_true_when_the_clocks_change(db, client, time_machine, day, hours):
    time_machine.move_to(days.ends_at(day - timedelta(days=1)), tick=False)
    today = client.get("/api/v1/today").json()
    left = datetime.fromisoformat(today["ends_at"]) - datetime.fromisoformat(today["now"])
    assert (today["date"], left) == (str(day), timedelta(hours=hours))


@pytest.mark.parametrize(
    ("started", "finished", "rank"),
    [(-1, 2, 1), (-1, 60, 1), (-1, 61, None), (0, 2, None), (-24 * 60, -23 * 60, 1)],
)
def test_a_run_ranks_if_begun_on_its_day_and_won_within_an_hour_after(
    db, time_machine, started, finished, rank
):
    time_machine.move_to(MIDNIGHT + started * MINUTE, tick=False)
    run = start_run(make_daily("penguin", DAY))
    time_machine.move_to(MIDNIGHT + finished * MINUTE, tick=False)
    win_run(run)
    assert (run.status, run.ms) == ("won", (finished - started) * 60_000)
    assert rank_of(run.pk) == rank


def test_after_midnight_the_new_deal_is_unplayed_and_the_old_run_is_offered(
    db, client, time_machine
):
    time_machine.move_to(MIDNIGHT - MINUTE)
    daily = make_daily("penguin", DAY)
    make_daily("penguin", DAY + timedelta(days=1), suits="DCHS")
    client.post(f"/api/v1/dailies/penguin/{DAY}/run")
    start_run(daily, daily.runs.get().player)

    time_machine.move_to(MIDNIGHT + MINUTE)
    page = client.get("/penguin/daily/")
    assert page.context["state"] == "start"
    assert f'href="/penguin/daily/{DAY}/"' in page.text
    assert client.get(f"/penguin/daily/{DAY}/").context["state"] == "playing"

"""What every kind of contest shares: the announcement of an ending, and opened replays."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import personal_data
from accounts.guests.merging import merge
from accounts.players import create_guest
from games.common import due
from games.common.signals import run_ended, run_ending
from games.health.tasks import clean_up
from games.models import Run
from games.models.run import OpenedReplay
from games.runs import ending
from tests.support.deals import make_daily, start_run, win_run
from tests.support.rooms import LINE, race_of, wait

pytestmark = pytest.mark.usefixtures("transactional_db", "at_noon")


def test_each_ending_is_announced_once_with_its_reason(time_machine):
    reasons = []

    def listen(reason, **_):
        reasons.append(reason)

    run_ended.connect(listen)
    winner, quitter, _ = race_of(3, time_machine)
    winner.play(LINE)
    for _ in range(2):
        ending.give_up(quitter.run.pk, timezone.now())
    wait(time_machine, 3600, [])
    due.run_due()
    assert reasons == ["won", "gave_up", "timed_out"]


def test_only_a_listener_inside_the_transaction_can_undo_a_win():
    def fail(**_):
        raise OSError

    daily = make_daily("golf")
    run_ended.connect(fail)
    win_run(start_run(daily))
    run_ending.connect(fail)
    try:
        with pytest.raises(OSError):
            win_run(start_run(daily))
    finally:
        run_ending.disconnect(fail), run_ended.disconnect(fail)
    assert list(Run.objects.order_by("pk").values_list("status", flat=True)) == ["won", "playing"]


@pytest.mark.parametrize(
    "path",
    [
        *("/runs/{run}/", "/api/v1/runs/{run}", "/api/v1/recordings/{run}"),
        *("/golf/daily/{day}/solution/", "/api/v1/dailies/golf/{day}/solution"),
    ],
)
def test_a_replay_opened_before_the_contest_closes_is_recorded(client, time_machine, path):
    daily, viewer, account = make_daily("golf"), create_guest(), create_guest()
    won, own = win_run(start_run(daily)), start_run(daily, viewer)
    url, line = path.format(run=won.key, day=daily.date), won.key if "{run}" in path else None
    client.force_login(viewer)
    assert client.get(url).status_code == 403 and not OpenedReplay.objects.exists()
    ending.give_up(own.pk, timezone.now())
    assert [client.get(url).status_code for _ in range(2)] == [200, 200]
    merge(guest=viewer, into=account)
    assert [each["run"] for each in personal_data.export(account)["opened_replays"]] == [line]
    account.delete()
    time_machine.shift(timedelta(days=2))
    assert client.get(url).status_code == 200
    assert list(OpenedReplay.objects.values_list("player", "run__key")) == [(None, line)]
    time_machine.shift(timedelta(days=29))
    clean_up()
    assert not OpenedReplay.objects.exists()

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.common import due
from games.models import Race
from games.models.due import DueWork
from tests.support.rooms import LINE, race_of, wait

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")
MINUTE = timedelta(minutes=1)


def test_work_runs_once_at_its_latest_time_unless_it_is_cancelled_or_too_late(time_machine):
    done, now = [], timezone.now()
    job = due.Job("note", done.append, late_limit=2 * MINUTE)
    for subject, minutes in [(1, 1), (1, 4), (2, 3), (3, 1), (4, 0), (5, 9)]:
        job.schedule(subject, now + minutes * MINUTE)
    job.cancel(3)
    time_machine.shift(4.5 * MINUTE)
    due.run_due()
    due.run_due()
    assert done == [2, 1]
    assert list(DueWork.objects.values_list("subject", flat=True)) == [5]


def test_claimed_work_is_left_to_its_process_and_tried_again_if_it_fails(time_machine):
    attempts = []

    def fail_once(subject):
        attempts.append(subject)
        due.run_due()  # as another process would, at the same moment
        assert len(attempts) > 1

    due.Job("flaky", fail_once, late_limit=None).schedule(7, timezone.now())
    due.run_due()
    due.run_due()
    assert attempts == [7]
    time_machine.shift(due.RETRY_AFTER)
    due.run_due()
    assert (attempts, DueWork.objects.count()) == ([7, 7], 0)


def test_a_job_can_schedule_its_own_next_run():
    later = timezone.now() + MINUTE
    job = due.Job("again", lambda subject: job.schedule(subject, later), late_limit=None)
    job.schedule(1, timezone.now())
    due.run_due()
    assert list(DueWork.objects.values_list("due_at", "claimed_until")) == [(later, None)]


@pytest.mark.parametrize("is_called, seconds", [(False, 3600), (True, 60)])
def test_a_race_that_nobody_looks_at_ends_on_time(time_machine, is_called, seconds):
    winner, _ = race_of(2, time_machine)
    winner.play(LINE)
    if is_called:
        assert winner.ask("post", "/last-call").status_code == 200
    for step, is_over in [(seconds - 5, False), (6, True)]:
        wait(time_machine, step, [])
        due.run_due()
        assert Race.objects.filter(ended_at__isnull=False).exists() == is_over
    assert len(Race.objects.get().wins) == 1 and not DueWork.objects.exists()


def test_a_race_that_runs_during_the_upgrade_gets_its_deadline(time_machine):
    race_of(2, time_machine)
    rows = DueWork.objects.values_list("job", "subject", "due_at")
    scheduled = rows.get()
    DueWork.objects.all().delete()
    migration = import_module("games.migrations.0003_due_work_and_opened_replays")
    migration.schedule_race_ends(apps, None)
    assert rows.get() == scheduled

"""The admin's first page, and the warnings that the web process mails."""

import socket
from datetime import timedelta
from smtplib import SMTPServerDisconnected

import pytest
from celery import shared_task
from django.utils import timezone

import games.health.tasks  # noqa: F401 (it records failed tasks)
from games.common import days
from games.dailies import schedule
from games.deals import supply
from games.engine import is_won, play_line
from games.health import alerts, status
from games.models import Daily
from games.models.health import Heartbeat
from tests.support.deals import make_daily, make_result, start_run
from tests.support.staff import make_pool, make_staff, post, signed_in

pytestmark = pytest.mark.usefixtures("db", "at_noon")

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def curator(settings, db):
    settings.GAMES = ["penguin"]
    return signed_in(make_staff(email="curator@example.org"))


@pytest.fixture
def wait(time_machine):
    """Moves the clock on, and runs the site's check twice, a minute apart."""

    def wait(span=MINUTE, alive=("worker", "hints", "beat")):
        for step in (span, MINUTE):
            time_machine.shift(step)
            for process in alive:
                Heartbeat.objects.update_or_create(pk=process, defaults={"seen_at": timezone.now()})
            alerts.check_site()

    return wait


def test_with_the_worker_down_for_two_weeks_every_day_has_a_deal_and_a_warning_came_first(
    wait, mailoutbox, client, curator, monkeypatch
):
    monkeypatch.setattr(supply, "PATIENCE_LATER", 0)
    supply.fill_calendar(seconds=3600)
    wait()
    assert not mailoutbox
    assert "All is well" in curator.get("/admin/").text

    wait(status.SILENT_AFTER, alive=["hints", "beat"])
    (warning,) = mailoutbox
    assert "Worker has been silent" in warning.subject
    assert status.reserves()[0].days >= 30
    for _ in range(14):
        wait(DAY, alive=["hints", "beat"])
        assert client.get("/api/v1/today").json()["games"][0]["ready"]
        deal = schedule.published("penguin", days.today()).deal
        assert is_won(play_line(deal.opening(), deal.proof.split()))
    assert len(mailoutbox) == 15
    assert not status.reserves()[0].is_low
    assert "Worker has been silent" in curator.get("/admin/").text


def test_the_reserve_is_the_calendar_up_to_the_first_gap_that_the_pool_cannot_fill():
    assert status.reserves()[0].days == 0
    for ahead, deal in zip([0, 1, 3, 9], make_pool(1, 1, 1, 1), strict=True):
        Daily.objects.create(game="penguin", date=days.today() + ahead * DAY, deal=deal)
    assert status.reserves()[0].days == 1
    make_pool(1, 1)
    assert status.reserves() == [("penguin", "Penguin", 4, 3, 2)]


def test_the_web_process_schedules_from_the_pool_and_warns_under_seven_days(
    wait, mailoutbox, curator
):
    make_pool(*[3] * 8)
    wait()
    assert schedule.gaps("penguin", days.today(), days.today() + DAY) == []
    wait(DAY)
    assert "Penguin has 6 days of reserve" in curator.get("/admin/").text
    assert not mailoutbox  # the worker may be about to refill it
    wait(20 * MINUTE)
    assert [mail.subject for mail in mailoutbox] == ["Kabale: Penguin has 6 days of reserve"]
    wait(10 * MINUTE, alive=[])
    assert Daily.objects.count() == 8


def test_a_trouble_is_mailed_once_and_again_if_it_comes_back(wait, mailoutbox, admin_user):
    make_pool(*[3] * 9)
    make_staff("Moderator", email="moderator@example.org")
    make_staff(username="away", email="away@example.org", is_active=False)
    for _ in range(3):
        wait(10 * MINUTE, alive=["worker", "beat"])
    assert [mail.to for mail in mailoutbox] == [[admin_user.email, "curator@example.org"]]
    wait()
    wait(10 * MINUTE, alive=["worker", "beat"])
    assert len(mailoutbox) == 2


def test_a_mail_that_fails_is_sent_later_and_no_other_process_sends_it_meanwhile(
    wait, mailoutbox, monkeypatch
):
    attempts = []

    def fail(*arguments):
        attempts.append(arguments)
        alerts.check_site()
        raise SMTPServerDisconnected

    with monkeypatch.context() as broken:
        broken.setattr("accounts.site_mail.send_mail", fail)
        wait(alive=[])
    assert (len(attempts), mailoutbox) == (1, [])
    wait(alerts.RETRY_AFTER, alive=[])
    assert len(mailoutbox) == 1


def test_the_first_page_counts_failed_tasks_and_live_runs(curator, time_machine):
    @shared_task(name="tests.broken")
    def broken():
        raise ValueError("no good\nFailing row contains 5H 9C")

    daily = make_daily("penguin")
    start_run(daily)
    time_machine.shift(timedelta(hours=2))
    start_run(daily), make_result(daily, 1000)
    broken.apply()
    figures, page = status.figures(), curator.get("/admin/").text
    assert (figures.live_runs, figures.failed_tasks) == (1, 1)
    assert "ValueError: no good" in page
    assert "5H 9C" not in page


def test_a_test_mail_goes_to_the_curator_and_a_failure_shows_until_one_has_gone_out(
    curator, mailoutbox, settings, admin_user
):
    settings.MAIL_FOLDER, working = "", settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        assert "Connection refused" in post(curator, "daily/test-mail/")
    assert "Failing" in curator.get("/admin/").text
    settings.EMAIL_BACKEND = working
    post(curator, "daily/test-mail/")
    assert [mail.to for mail in mailoutbox] == [["curator@example.org"]]
    assert "Failing" not in curator.get("/admin/").text


def test_many_low_reserves_make_one_warning(wait, mailoutbox, settings):
    settings.GAMES = ["penguin", "golf", "yukon"]
    wait(), wait(20 * MINUTE)
    assert mailoutbox[0].subject == "Kabale: 3 variants have under 7 days of reserve"

"""Reminders from the asking to the device. The site is on UTC, and the player in Stockholm."""

from datetime import UTC, date, datetime

import pytest
from django.db import transaction
from django.test import Client

from accounts import personal_data
from accounts.models import Player
from games.models import Daily
from games.models.reminder import Reminder
from games.reminders import courier
from games.reminders.sending import Sender
from tests.support import accounts
from tests.support.accounts import me, send
from tests.support.databases import overlap
from tests.support.deals import make_daily, start_run
from tests.support.processes.programs import wait_for
from tests.support.push_service import SILENCE, PushService

pytestmark = pytest.mark.usefixtures("at_noon")

SUITS = ["CDHS", "CDSH", "CHDS", "CHSD", "CSDH", "CSHD", "DCHS", "DCSH", "DHCS", "DHSC", "DSCH"]


def state(client):
    return client.get("/api/v1/me/reminder").json()


def ask(client, service, hour=19, zone="Europe/Stockholm", language="en", device=None):
    device = device or service.subscribe(state(client)["key"])
    wanted = {"subscription": device.subscription, "hour": hour, "zone": zone}
    assert send(client, "PUT me/reminder", {"X-Language": language}, **wanted).json()["is_here"]
    return device


def daily_of(day):
    found = Daily.objects.filter(date=date(2027, 1, day)).first()
    return found or make_daily("golf", date(2027, 1, day), SUITS[day - 13])


@pytest.fixture
def at(db, time_machine):
    """Goes to a time in January, and has a newly started process send what is due."""

    def at(day, hour, minute=0):
        time_machine.move_to(datetime(2027, 1, day, hour, minute, tzinfo=UTC))
        daily_of(day)
        sender = Sender()
        sender.send_reminders()
        sender.take_replies(60)

    return at


def test_one_comes_at_the_hour_and_in_the_language_of_the_player(client, service, at):
    device = ask(client, service, language="sv")
    at(13, 17, 59)
    assert device.pushes == []
    at(13, 18), at(13, 18, 1)
    (push,) = device.pushes
    assert (push["title"], push["url"], push["ttl"]) == ("Dagens giv väntar", "/sv/", 7200)


def test_another_hour_or_browser_gives_no_second_one_that_day(client, service, at):
    first = ask(client, service)
    at(13, 18)
    second = ask(client, service, hour=21)
    at(13, 20)
    assert (len(first.pushes), len(second.pushes)) == (1, 0)
    at(14, 18), at(14, 20)
    assert (len(first.pushes), len(second.pushes)) == (1, 1)


def test_it_is_the_sites_day_that_must_be_unplayed(client, service, at):
    """At 20 in New York, the site is an hour into its next day."""
    device = ask(client, service, hour=20, zone="America/New_York")
    start_run(daily_of(13), me(client))
    at(14, 1)
    assert len(device.pushes) == 1
    at(15, 0, 30)
    start_run(daily_of(15), me(client))
    at(15, 1)
    assert len(device.pushes) == 1


def test_after_an_outage_it_comes_once_or_is_dropped_as_too_late(client, service, at):
    device = ask(client, service)
    at(13, 19, 1)
    assert device.pushes == []
    at(16, 18, 50), at(16, 18, 51)
    assert len(device.pushes) == 1


def test_it_stops_after_a_week_unanswered_and_says_so(client, service, at):
    device = ask(client, service)
    for day in range(13, 22):
        at(day, 18)
        client.get("/sw.js")
    assert ["last" in push["body"] for push in device.pushes] == [False] * 6 + [True]
    assert state(client)["hour"] is None


@pytest.mark.parametrize("answer", ["tap", "game"])
def test_an_answer_begins_the_week_anew(client, service, at, answer):
    device = ask(client, service)
    Reminder.objects.update(unanswered=6)
    at(13, 18), at(13, 19)
    if answer == "tap":
        send(client, "PATCH me/reminder", is_answer=True)
    else:
        start_run(daily_of(13), me(client))
    at(14, 18)
    assert ["last" in push["body"] for push in device.pushes] == [True, False]


def test_a_subscription_that_is_gone_is_forgotten(client, service, at):
    ask(client, service).status = 410
    at(13, 18)
    assert not Reminder.objects.exists()


@pytest.mark.parametrize(
    ("retry_after", "pushes"),
    [("600", 2), ("Wed, 13 Jan 2027 18:10:00 GMT", 2), ("7200", 1), ("9" * 400, 1)],
    ids=["seconds", "date", "too late", "absurd"],
)
def test_a_busy_service_is_tried_again_when_it_says(client, service, at, retry_after, pushes):
    device = ask(client, service)
    device.status, device.headers = 429, {"Retry-After": retry_after}
    at(13, 18), at(13, 18, 9)
    assert len(device.pushes) == 1
    device.status = 201
    at(13, 18, 12), at(13, 18, 30), at(13, 20, 5)
    assert len(device.pushes) == pushes
    assert Reminder.objects.get().unanswered == 1


def test_a_redirect_is_not_followed(client, service, at):
    device, other = ask(client, service), service.subscribe(state(client)["key"])
    other.decrypt = lambda body: {}
    device.status, device.headers = 307, {"Location": other.endpoint}
    at(13, 18)
    assert (len(device.pushes), other.pushes) == (1, [])


def test_a_silent_service_holds_up_no_other(
    client, service, db, settings, time_machine, monkeypatch
):
    monkeypatch.setattr(courier, "DEADLINE_SECONDS", 3600)
    sender = Sender()
    with PushService() as silent:
        settings.PUSH_HOSTS += [silent.origin]
        stuck = [ask(Client(), silent) for _ in range(3)]
        for each in stuck:
            each.status = SILENCE
        device = ask(client, service, hour=20)
        daily_of(13)
        for hour, devices in [(18, stuck), (19, [device])]:
            time_machine.move_to(datetime(2027, 1, 13, hour, tzinfo=UTC))
            sender.send_reminders()
            wait_for(lambda devices=devices: all(each.pushes for each in devices), "the pushes")
    sender.take_replies(60)
    assert Reminder.objects.filter(unanswered=1).count() == 4


def test_silence_ends_at_the_deadline_and_is_not_tried_again(
    client, service, at, monkeypatch, caplog
):
    monkeypatch.setattr(courier, "DEADLINE_SECONDS", 0.1)
    device = ask(client, service)
    device.status = SILENCE
    at(13, 18)
    assert "did not answer: " in caplog.text and device.endpoint not in caplog.text
    assert Reminder.objects.get().due_at == datetime(2027, 1, 14, 18, tzinfo=UTC)


def test_two_processes_at_one_moment_send_one(postgres_db, client, service, time_machine):
    device = ask(client, service)
    daily_of(13)
    time_machine.move_to(datetime(2027, 1, 13, 18, tzinfo=UTC))
    senders = Sender(), Sender()
    overlap(*(transaction.atomic(sender.send_reminders) for sender in senders))
    for sender in senders:
        sender.take_replies(60)
    assert len(device.pushes) == 1


def test_a_service_that_the_operator_no_longer_names_gets_nothing(client, service, at, settings):
    device = ask(client, service)
    settings.PUSH_HOSTS = []
    at(13, 18)
    assert device.pushes == [] and not Reminder.objects.exists()


def test_a_zone_that_this_machine_lacks_holds_up_no_other_reminder(client, service, at):
    ask(Client(), service, hour=18)
    Reminder.objects.update(zone="Mars/Olympus")
    device = ask(client, service)
    at(13, 18)
    assert len(device.pushes) == Reminder.objects.count() == 1


def test_bad_input_is_refused_with_its_cause(db, client, service):
    good = service.subscribe("").subscription
    off_curve = good | {"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}
    for change, cause in [
        ({"subscription": good | {"endpoint": "nowhere"}}, "push service"),
        ({"subscription": off_curve}, "p256dh"),
        *(({"zone": zone}, "time zone") for zone in ("Mars/Olympus", "../x", "Europe", "", "\0")),
        ({"hour": 24}, "hour"),
    ]:
        wanted = {"subscription": good, "hour": 9, "zone": "UTC"} | change
        answer = send(client, "PUT me/reminder", **wanted)
        assert answer.status_code in (400, 422) and cause in answer.text
    assert not Player.objects.exists()


def test_it_follows_a_new_subscription_zone_and_language_until_turned_off(client, service, at):
    old, new = ask(client, service), service.subscribe(state(client)["key"])
    change = {"subscription": new.subscription, "zone": "Europe/London"}
    send(client, "PATCH me/reminder", {"X-Language": "da"}, **change)
    at(13, 18), at(13, 19)
    assert (old.pushes, [push["title"] for push in new.pushes]) == ([], ["Dagens spil venter"])
    send(client, "DELETE me/reminder")
    assert send(client, "PATCH me/reminder", **change).status_code == 404
    assert not Reminder.objects.exists()


def test_signing_out_ends_it_only_on_the_device_that_gets_it(db, client, service):
    ask(client, service)
    accounts.sign_up(client)
    laptop = Client()
    accounts.sign_in(laptop)
    assert (state(laptop)["hour"], state(laptop)["is_here"]) == (19, False)
    send(laptop, "DELETE session")
    assert state(client)["is_here"]
    send(client, "DELETE session")
    assert not Reminder.objects.exists()


def test_a_merge_leaves_one_reminder_and_no_second_one_that_day(client, service, at):
    laptop = Client()
    accounts.sign_up(laptop)
    devices = ask(laptop, service), ask(client, service, hour=21)
    at(13, 18)
    accounts.sign_in(client)
    assert state(client)["is_here"]
    at(13, 20), at(14, 18), at(14, 20)
    assert [len(device.pushes) for device in devices] == [1, 1]


def test_it_outlasts_a_ban_is_exported_and_goes_with_its_player(client, service, at):
    device = ask(client, service)
    Player.objects.update(is_banned=True)
    at(13, 18)
    assert len(device.pushes) == 1
    exported = personal_data.export(me(client))["reminder"]
    assert (exported["hour"], exported["endpoint"]) == (19, device.endpoint)
    personal_data.erase(me(client))
    assert not Reminder.objects.exists()

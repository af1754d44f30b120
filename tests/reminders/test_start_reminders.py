"""The one push before a tournament."""

from games.reminders import keys, starts
from tests.support.processes.programs import wait_for
from tests.support.tournaments import Evening


def test_an_entrant_is_reminded_once_ten_minutes_before(db, time_machine, service):
    evening = Evening(time_machine, "Wants Regrets", hours=1)
    devices = {name: service.subscribe(keys.site_key().public) for name in evening.clients}
    for name, device in devices.items():
        assert evening.ask(name, "PUT", "/reminder", **device.subscription).json()["is_on"]
    evening.ask("Regrets", "DELETE", "/reminder")
    evening.wait(3029), starts.send_start_reminders()
    assert starts.StartReminder.objects.count() == 1
    evening.wait(1), starts.send_start_reminders()
    assert starts.StartReminder.objects.count() == 0
    wait_for(lambda: devices["Wants"].pushes, "the push")
    [message] = devices["Wants"].pushes
    assert (message["title"], message["url"]) == ("Friday", f"/tournaments/{evening.id}/")

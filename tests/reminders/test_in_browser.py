"""The setting and the service worker. Subscribing is replaced, as Chromium would call Google."""

import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import BLANK, PHONE
from tests.support.processes.programs import wait_for
from tests.support.processes.site import Site
from tests.support.push_service import PushService

SUBSCRIBE_AT_THE_STAND_IN = """{
  const given = %s;
  const subscription = { ...given, toJSON: () => given, unsubscribe: async () => true };
  for (const method of ["subscribe", "getSubscription"])
    PushManager.prototype[method] = async () => subscription;
}"""
SHOWN = "registration.getNotifications().then((all) => (self.notification = all[0])?.title)"
# Only a browser can make an event that may be waited for, and DevTools cannot tap a notification.
TAP = """async (action) => {
  const event = new NotificationEvent("notificationclick", { notification, action });
  clients.matchAll = async () => [];
  clients.openWindow = async (path) => { self.opened = path; };
  await new Promise((done) => dispatchEvent(Object.assign(event, { waitUntil: done })));
  return self.opened;
}"""
RENEW = """(newSubscription) => new Promise((waitUntil) => {
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { newSubscription, waitUntil }));
})"""


def test_a_reminder_is_asked_for_shown_answered_and_turned_off(tmp_path, whole_browser, visit):
    with (
        PushService() as service,
        Site(tmp_path, KABALE_GAMES="golf", KABALE_PUSH_HOSTS=service.origin) as site,
    ):
        site.seed("golf").start_web()
        # A zone in which the present hour has 30 minutes left at least.
        now = datetime.now(UTC)
        zone, offset = ("Etc/UTC", 0) if now.minute < 30 else ("Asia/Kolkata", 330)
        hour = (now + timedelta(minutes=offset)).hour
        options = {
            "service_workers": "allow",
            "timezone_id": zone,
            "permissions": ["notifications"],
        }
        player = visit(site, BLANK, browser=whole_browser, size=PHONE, **options)
        page = player.page
        key = page.request.get(f"{site.url}/api/v1/me/reminder").json()["key"]
        device = service.subscribe(key)
        player.context.add_init_script(SUBSCRIBE_AT_THE_STAND_IN % json.dumps(device.subscription))
        page.goto(f"{site.url}/sv/profile/")
        page.locator("#reminder-on").check()
        expect(page.locator("#reminder-note")).to_contain_text("Klockan 19:00")
        page.locator("#reminder-hour").select_option(str(hour))
        expect(page.locator("#reminder-note")).to_contain_text(f"Klockan {hour:02}:00")
        check_with_axe(page, "#reminder")

        site.sql("UPDATE games_reminder SET due_at = '2000-01-01 00:00:00'")
        wait_for(lambda: device.pushes, "the reminder")
        (worker,) = player.context.service_workers
        devtools = player.context.new_cdp_session(page)
        found = []
        devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: found.append(news))
        devtools.send("ServiceWorker.enable")
        wait_for(lambda: page.evaluate("1") and found, "the registration")
        push = {"origin": site.url, "data": json.dumps(device.pushes[0])}
        push["registrationId"] = found[0]["registrations"][0]["registrationId"]

        def is_shown():
            # Chromium can lose a notification if the list is read while it is being shown.
            devtools.send("ServiceWorker.deliverPushMessage", push)
            page.wait_for_timeout(500)
            return worker.evaluate(SHOWN) == "Dagens giv väntar"

        def tap(action):
            wait_for(is_shown, "the notification")
            return worker.evaluate(TAP, action)

        assert site.sql("SELECT unanswered FROM games_reminder") == [(1,)]
        assert tap("") == "/sv/"
        assert site.sql("SELECT unanswered FROM games_reminder") == [(0,)]
        renewed = service.subscribe(key).subscription
        worker.evaluate(RENEW, renewed)
        assert site.sql("SELECT endpoint FROM games_reminder") == [(renewed["endpoint"],)]
        tap("off")
        assert site.sql("SELECT * FROM games_reminder") == []

"""The admin's first page, left open."""

from playwright.sync_api import expect

from tests.support.processes.site import Site

SETTING = """
from django.test import Client
from accounts.models import Player
from games.health import heartbeats
from tests.support.staff import make_pool
make_pool(*[3] * 9, game="golf")
for process in ("worker", "hints", "beat"): heartbeats.record(process)
(admin := Client()).force_login(Player.objects.create_superuser("keeper"))
print(admin.session.session_key)
"""


def test_all_is_well_only_while_the_processes_run_and_the_site_answers(tmp_path, visit):
    def half_a_minute_later(text):
        page.clock.fast_forward(30_000)
        expect(page.get_by_text(text)).to_be_visible()
        assert page.get_by_text("All is well").count() == (text == "All is well")

    with Site(tmp_path, KABALE_GAMES="golf") as site:
        cookie = {"name": "sessionid", "value": site.python(SETTING).strip(), "url": site.url}
        page = visit(site.start_web(), "/healthz").page
        page.context.add_cookies([cookie])
        page.clock.install()
        page.goto(f"{site.url}/admin/")
        expect(page.get_by_text("All is well")).to_be_visible()

        site.sql("DELETE FROM games_pulse WHERE process = 'hints'")
        half_a_minute_later("Hint worker has never been seen")
        site.sql("INSERT INTO games_pulse (process, seen_at) VALUES ('hints', datetime())")
        half_a_minute_later("All is well")
    half_a_minute_later("The site does not answer")

"""The name, contact, privacy text and announcement that an operator sets in the admin."""

import re
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts import site_mail
from accounts.models import Player
from frontend.previews import posters
from frontend.previews.picture import draw_jpeg
from games.models.curating import AuditEntry
from games.models.site_details import SiteDetails
from games.site_details import shown
from tests.support.browser.axe import check_with_axe
from tests.support.deals import make_daily
from tests.support.processes.programs import ROOT, wait_for
from tests.support.processes.site import Site
from tests.support.staff import signed_in

FORM = "/admin/games/sitedetails/"


@pytest.fixture
def save(db, commits, at_noon):
    """Sends the admin's form as a superuser, and returns the page that answers."""
    operator = signed_in(Player.objects.create_superuser("root"))

    def save(**fields):
        seen = re.search(r'name="seen" value="([^"]*)"', operator.get(FORM).text)[1]
        return operator.post(FORM, {"seen": seen} | fields, follow=True).text

    yield save
    shown.show(SiteDetails())


def test_with_nothing_set_the_site_is_kabale_with_the_standard_privacy_text(client, db):
    page = client.get("/privacy/").text
    assert "<title>Privacy · Kabale</title>" in page
    assert "Your IP address" in page
    assert "Contact" not in page
    assert "operator" not in client.get("/").text


def test_the_name_is_everywhere_at_no_query(save, client, count_queries, mailoutbox):
    make_daily("penguin")
    queries, picture = count_queries(client, "/"), draw_jpeg(posters.of_site())
    save(name='Åsa’s <b>"{club}"', contact="desk@example.org", announcement_en="Hello")
    for path in ("/", "/sv/penguin/", "/penguin/daily/", "/account/", "/nowhere/at/all/"):
        page = client.get(path, follow=True).text
        assert "Åsa’s &lt;b&gt;&quot;{club}&quot;" in page
        assert "Kabale" not in page
        assert 'href="mailto:desk@example.org"' in page
    assert client.get("/manifest.webmanifest").json()["name"] == 'Åsa’s <b>"{club}"'
    assert draw_jpeg(posters.of_site()) != picture
    assert count_queries(client, "/") == queries

    save(name="Klubben, Ystad")
    site_mail.send("Hello", "", ["a@example.org"])
    assert mailoutbox[0].subject == "Klubben, Ystad: Hello"
    assert mailoutbox[0].from_email == '"Klubben, Ystad" <kabale@localhost>'


def test_no_page_has_the_name_written_into_it():
    templates = (ROOT / "frontend").rglob("*.html")
    assert [path.name for path in templates if "Kabale" in path.read_text()] == []


def test_a_text_stays_text_and_falls_back_to_a_language_that_has_one(save, client):
    save(privacy_sv="<script>x</script>\r\n\r\nTvå", announcement_en="Hi", announcement_da="Dav")
    page = client.get("/da/privacy/").text
    assert 'lang="sv"><p>&lt;script&gt;x&lt;/script&gt;</p>\n\n<p>Två</p>' in page
    assert '<p lang="da">Dav</p>' in page
    assert '<p lang="en">Hi</p>' in client.get("/sv/announcement/").text


def test_an_announcement_expires_and_stored_pages_are_renewed(save, client, time_machine):
    workers = {client.get("/sw.js").text}
    save(announcement_en="Closed", announced_until_0="2027-01-13", announced_until_1="13:00")
    workers.add(client.get("/sw.js").text)
    announced = shown.details().version
    assert "Closed" in client.get("/").text
    assert not re.search(r"operator\.css|announcement\.js", client.get("/penguin/").text)
    time_machine.shift(timedelta(hours=2))
    shown.refresh_details()
    assert "Closed" not in client.get("/").text
    assert shown.details().version != announced
    assert len(workers | {client.get("/sw.js").text}) == 3


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "One\nBcc: x"}, "one line"),
        ({"contact": "javascript://example.org/%0Aalert(1)"}, "Give an email address"),
        ({"contact": "the desk"}, "Give an email address"),
        ({"announcement_sv": "x" * 301}, "at most 300"),
        (
            {
                "announcement_en": "Hi",
                "announced_until_0": "2027-01-01",
                "announced_until_1": "1:00",
            },
            "has passed",
        ),
        ({"name": "Late", "seen": str(timezone.now().date())}, "have changed since"),
    ],
)
def test_a_bad_or_stale_form_changes_nothing(save, fields, cause):
    assert cause in save(**fields)
    assert SiteDetails.objects.get().changed_at is None


def test_changes_are_logged_and_only_a_superuser_makes_them(save, curator):
    save(name="Klubben")
    save(contact="https://example.org/us")
    assert list(AuditEntry.objects.order_by("pk").values_list("text", flat=True)) == [
        "Set name to “Klubben”",
        "Emptied name",
        "Set contact to “https://example.org/us”",
    ]
    for path in (FORM, f"{FORM}1/change/"):
        assert curator.post(path, {"name": "Mine"}).status_code == 403


def test_a_running_site_takes_up_a_change_and_a_player_dismisses_the_announcement(tmp_path, visit):
    with Site(tmp_path, KABALE_GAMES="penguin").borrow_tables().start_web() as site:

        def copy():
            headers = {"X-Offline-Copy": "1"}
            return httpx.get(f"{site.url}/learn/", headers=headers, trust_env=False).text

        assert "· Kabale" in copy()
        site.sql(
            "INSERT INTO games_sitedetails (id, name, contact, announcement, privacy, changed_at)"
            """ VALUES (1, 'Klubben', '', '{"en": "Cup on Friday"}', '{}', '2027-01-01')"""
        )
        wait_for(lambda: "· Klubben" in copy(), "the new name")
        page = visit(site, "/privacy/").page
        banner = page.locator("#announcement")
        expect(banner).to_be_visible()
        check_with_axe(page)
        page.goto(f"{site.url}/learn/penguin/")
        expect(page.locator("#board .card").first).to_be_attached()
        expect(banner).to_be_hidden()
        page.go_back()
        banner.get_by_role("button").click()
        page.reload()
        expect(banner).to_be_hidden()
        page.locator("footer").get_by_role("link", name="Announcement").click()
        expect(page.locator("main")).to_contain_text("Cup on Friday")

"""A curator's work from ordering deals to voiding a day, on a phone, with a real worker."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import KNOWN, deciding_line
from tests.support.positions import dealt
from tests.support.processes.site import Site, small_supply

SETTING = """
from django.core.management import call_command
from accounts.models import Player
from tests.support.deals import make_daily
from tests.support.staff import make_pool, make_unproved
make_daily("golf")
make_pool(*[1, 2, 2, 3, 4, 4, 5] * 3, game="golf")
make_unproved("golf", "unknown", source="import")
Player.objects.create_user("curator", password="open sesame", name="Quiet Otter")
call_command("appoint", "curator", "curator")
"""
# A browser sends the form for each click, and drops the first answer.
FIRST_OF_TWO_CLICKS = """async (form) => {
  const body = new URLSearchParams(new FormData(form));
  await fetch(form.action, { method: "POST", body, redirect: "manual" });
}"""


@pytest.fixture
def golf_site(tmp_path):
    with Site(tmp_path, KABALE_GAMES="golf", **small_supply()) as site:
        site.python(SETTING)
        site.add_service("service", "worker")
        yield site.add_service("service", "beat").start_web()


def test_a_curators_whole_round(golf_site, visit, new_bot):
    today = date.fromisoformat(golf_site.today()["date"])
    feast = (today + timedelta(days=70)).replace(day=10)
    curator = visit(golf_site, "/admin/", size=PHONE, reduced_motion="reduce")
    page = curator.page

    def sees(text):
        expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def tap(name):
        page.get_by_role("link", name=name).first.tap()
        page.wait_for_load_state()

    def check_the_page():
        check_with_axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        for rows in page.locator(".results").all():
            assert rows.evaluate("rows => rows.scrollWidth <= rows.clientWidth")

    def open_day(day):
        page.locator(f"a.day:has([datetime='{day}'])").tap()
        page.wait_for_url(f"**/{day}/")

    page.get_by_label("Username").fill("curator")
    page.get_by_label("Password").fill("open sesame")
    curator.press("Log in")
    sees("Hint worker has never been seen")
    check_the_page()

    # Deals are ordered, and the page follows the worker without a reload.
    tap("Orders")
    page.get_by_label("Grade", exact=True).select_option("2")
    page.get_by_label("How many").fill("2")
    curator.press("Order")
    sees("2 of 2 made")
    tap("2 × Golf, grade 2")
    expect(page.locator("#result_list tbody tr")).to_have_count(2)
    check_the_page()
    tap("Golf #")
    page.get_by_label("Why reject it").fill("Too plain")
    curator.press("Reject")
    sees("Rejected.")

    tap("Pool")
    page.get_by_label("Verdict").select_option("unknown")
    page.get_by_label("Source").select_option("import")
    curator.press("Filter")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    tap("Golf #")
    curator.press("Solve again")
    expect(page.get_by_text("Decided", exact=True)).to_be_visible()

    # Today's deal is looked at, watched and played.
    tap("Calendar")
    open_day(today)
    tap("#")
    sees("you are unranked")
    curator.press("Show the cards")
    expect(page.locator(".deal-layout .card")).to_have_count(52)
    curator.press("Approve")
    sees("Approved.")
    deal_page = page.url
    tap("Watch the proof")
    curator.wait_for_cards()
    page.get_by_label("Timeline").press("End")
    assert not any(pile.startswith("t") for pile in curator.piles())
    page.goto(deal_page)
    tap("Test-play")
    curator.wait_for_cards()
    deck, proof = KNOWN["golf"]
    before = curator.piles()
    curator.make_move(dealt("golf", deck), proof[0])
    assert curator.piles() != before

    # A day of a later month is chosen by hand, and the rest is filled around it.
    page.goto(f"{golf_site.url}/admin/games/daily/?month={feast:%Y-%m}")
    open_day(feast)
    page.get_by_label("Title that players see").fill("Feast")
    curator.press("Save title")
    sees("is titled")
    open_day(feast)
    check_the_page()
    page.get_by_role("button", name="Pin deal").first.tap()
    sees("is pinned to")
    page.get_by_role("button", name="Fill").tap()
    sees("The worker makes deals for the other")
    expect(page.locator("a.day.gap")).to_have_count(0)
    expect(page.locator("a.day", has_text="Pinned")).to_contain_text("Feast")
    open_day(feast)
    page.get_by_label("Swap deals with").select_option(str(feast + timedelta(days=1)))
    page.locator("form[action$='swap/']").evaluate(FIRST_OF_TWO_CLICKS)
    curator.press("Swap")
    sees("Swapped")
    expect(page.locator("a.day", has_text="Pinned")).to_have_count(2)
    check_the_page()

    # A player wins today, which freezes it. It can still be voided.
    player = new_bot(golf_site)
    line = player.start("golf")
    line.play(deciding_line("golf"))
    line.receive("won")
    tap("Calendar")
    open_day(today)
    sees("so it is frozen")
    sees("1 (100%)")
    page.get_by_label("Reason that players see").fill("The deal leaked")
    curator.press("Void")
    sees("is void")
    assert player.board("golf")["total"] == 0

    tap("Log")
    for entry in ("2 × Golf", "Too plain", "Looked at", "Pinned", "Swapped", "Feast", "leaked"):
        expect(page.locator("tr", has_text=entry).first).to_contain_text("Quiet Otter")
    expect(page.locator("tr", has_text="Swapped")).to_have_count(2)  # one for each day
    page.goto(f"{golf_site.url}/golf/daily/")
    sees("The deal leaked")

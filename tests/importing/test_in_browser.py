"""A curator imports a file on a phone, with a real worker, and exports it again."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import KNOWN
from tests.support.processes.site import Site, small_supply

DECK = KNOWN["freecell"][0]
SETTING = "from tests.support.staff import make_staff; make_staff(password='open sesame')"


@pytest.fixture
def own_site(tmp_path):
    with Site(tmp_path, KABALE_GAMES="freecell", **small_supply()) as site:
        site.python(SETTING)
        yield site.start_web()


def test_a_file_is_previewed_solved_by_the_worker_and_exported(own_site, visit, tmp_path):
    file = tmp_path / "vår.csv"
    file.write_text(f"Deck;Note\n{DECK.lower()};=Först\nms11982;\n{DECK[3:]};\n", "utf-16")
    curator = visit(own_site, "/admin/games/dealimport/add/", size=PHONE, reduced_motion="reduce")
    page = curator.page

    def shows(text):
        expect(page.get_by_text(text).first).to_be_visible()
        check_with_axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]

    page.get_by_label("Username").fill("curator")
    page.get_by_label("Password").fill("open sesame")
    curator.press("Log in")
    shows("What a file may hold")
    page.get_by_label("Upload a file").set_input_files(file)
    page.get_by_label("Game, for deals that name none").select_option("freecell")
    curator.press("Preview")
    shows(f"missing: {DECK[:2]}")
    page.get_by_role("link", name="Draw line 3").tap()
    expect(page.locator("#drawn")).to_contain_text("Line 3 as FreeCell")
    expect(page.locator("#drawn")).to_contain_text("Read as Table")
    expect(page.locator("#drawn .card")).to_have_count(52)
    curator.press("Solve and import")
    shows("0 of 2")
    own_site.add_service("service", "worker")
    shows("1 added, 1 unwinnable, 1 not read.")

    page.goto(f"{own_site.url}/admin/games/dealimport/export/")
    page.get_by_label("Every proved deal").check()
    with page.expect_download() as download:
        curator.press("Download")
    assert f'"freecell","{DECK}","","\'=Först"' in download.value.path().read_text("utf-8")

"""What old phones need: styles that they can read, a light page, or else a plain notice."""

import re

from playwright.sync_api import expect

from tests.support.browser.visitor import BLANK, PHONE

# The features that Safari 15.4 lacks and that our scripts might use.
_AS_OLD_SAFARI = """
delete AbortSignal.timeout;
delete AbortSignal.any;
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
delete Object.groupBy;
delete Promise.withResolvers;
delete window.requestIdleCallback;
delete window.PublicKeyCredential;
delete Navigator.prototype.locks;
"""
_BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def test_no_style_sheet_is_served_with_nesting_or_light_dark(site):
    sheets = list((site.folder / "data/static").glob("[cg]*/**/*.*.css"))
    assert len(sheets) > 15
    for sheet in sheets:
        assert not re.search(r"light-dark\(|&[ .:\[]", sheet.read_text()), sheet.name


def test_a_game_weighs_under_150_kb(site, visit):
    player = visit(site, "/klondike/", size=PHONE)
    player.wait_for_cards()
    assert 50_000 < player.page.evaluate(_BYTES) < 150_000


def test_without_the_newest_features_a_daily_starts_and_an_account_can_be_opened(site, visit):
    player = visit(site, BLANK, size=PHONE, reduced_motion="reduce")
    player.context.add_init_script(_AS_OLD_SAFARI)
    player.page.goto(f"{site.url}/golf/daily/")
    player.start().tap(player.slot_box("s"))
    assert player.steps() == ["s-w"]
    player.page.goto(f"{site.url}/account/sign-in/")
    expect(player.page.locator("input[type=password]")).to_be_visible()
    expect(player.page.get_by_role("button", name="passkey")).to_be_hidden()
    expect(player.page.locator("#outdated")).to_be_hidden()


def test_an_older_browser_is_told_so(site, visit):
    player = visit(site, BLANK, size=PHONE)
    player.context.add_init_script("delete window.structuredClone")
    player.page.goto(f"{site.url}/sv/penguin/")
    expect(player.page.get_by_text("Safari 15.4")).to_be_in_viewport()
    expect(player.page.locator("#table")).to_be_hidden()

"""Error messages name the real cause."""

from playwright.sync_api import expect

from tests.support.browser.tab_player import DAILY, LINE
from tests.support.browser.visitor import BLANK

REFUSING_SHEET = """navigator.share = async () => {
  throw new DOMException("", window.refusal ?? "AbortError");
};"""


def test_blocked_cookies_are_named_in_free_play_and_at_start(arrive):
    player = arrive(BLANK)
    player.line.drop_cookies()
    player.context.add_init_script(
        "Object.defineProperty(document, 'cookie', { get: () => '', set() {} })"
    )
    player.go("/golf/").sees("Kabale needs cookies")
    player.go(DAILY).press("Start")
    player.sees("Kabale needs cookies")


def test_a_failed_fetch_and_an_impossible_number_are_named(arrive):
    player = arrive(BLANK)
    player.line.lose_answers("POST /api/")
    player.go("/golf/").sees("The server cannot be reached.")
    player.line.mend()
    player.wait_for_cards()
    player.go("/golf/?deal=99999999999999999999999")
    expect(player.page.locator("#problem-text")).to_have_text("There is no such deal.")


def test_after_a_win_a_ghost_can_be_raced_and_a_shut_share_sheet_leaves_the_text(arrive):
    player = arrive("/robots.txt", permissions=["clipboard-read", "clipboard-write"])
    player.context.add_init_script(REFUSING_SHEET)
    line = player.become_guest().as_bot().start("golf")
    line.play(LINE)
    line.receive("won")
    player.go(DAILY).press("Challenge a friend")
    text = player.page.get_by_role("textbox", name="What to share")
    expect(text).to_be_visible()
    shared = text.input_value()
    assert f"?by={player.run('key')[0]}" in shared
    player.press("Copy")
    player.sees("Copied.")
    assert player.page.evaluate("navigator.clipboard.readText()") == shared

    player.go(f"{DAILY}?ghost=solver").wait_for_cards()
    expect(player.page.locator("#table")).to_have_attribute("data-mode", "practice")
    expect(player.page.locator("#rivals li")).to_have_count(2)

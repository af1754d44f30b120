from playwright.sync_api import expect

from games.engine import play_line
from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import BLANK, PHONE
from tests.support.deals import FREE
from tests.support.positions import dealt

DECK, PROOF = FREE["golf"]
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def skip_to_the_last_move(player, slot, ms):
    """Puts the stored game one move from its win, and makes that move after a reload."""
    game = player.stored(slot) | {"line": PROOF[:-1], "ms": ms, "isBegun": True, "log": None}
    address = player.page.url
    player.page.goto(player.site.url + BLANK)
    player.store(slot, game)
    player.page.goto(address)
    player.wait_for_cards()
    return lambda: player.make_move(play_line(dealt("golf", DECK), PROOF[:-1]), PROOF[-1])


def test_a_free_win_made_offline_challenges_a_new_guest(site, visit):
    sender = visit(site, "/golf/", size=PHONE, reduced_motion="reduce", permissions=CLIPBOARD)
    sender.wait_for_cards()
    win = skip_to_the_last_move(sender, "game.golf", 3_000_000)
    sender.context.set_offline(True)
    win()
    expect(sender.page.locator("#won")).to_be_visible()
    sender.press("Challenge a friend")
    expect(sender.page.locator("#won-unsent")).to_be_visible()
    link = sender.page.evaluate("navigator.clipboard.readText()").split(site.url)[1]

    friend = visit(site, link, size=PHONE, reduced_motion="reduce")
    expect(friend.page.locator("#notice")).to_contain_text("If it was set offline")
    sender.context.set_offline(False)
    expect(friend.page.locator("#invited[open]")).to_contain_text("challenges you to beat 50:")
    check_with_axe(friend.page, "#invited")
    friend.press("Play")
    slot = f"linked.golf.{link.split('=')[1].split('&')[0]}"
    win = skip_to_the_last_move(friend, slot, 60_000)
    friend.page.goto(site.url)
    friend.page.get_by_role("link", name="Resume practice: Golf").tap()
    friend.wait_for_cards()
    expect(friend.page.locator("#rivals li")).to_have_count(2)
    win()
    expect(friend.page.locator("#won #challenge-outcome")).to_contain_text("You beat")

    expect(sender.open(link).locator("#invited[open]")).to_contain_text("beat you")

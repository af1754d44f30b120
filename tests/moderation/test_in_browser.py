"""A report's way from a player's phone to a moderator, and back to the board."""

from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE

SET_UP = """
from tests.support.staff import make_staff
from tests.support.hands import by_script, play_out
make_staff("Moderator", "umpire", password="long and odd")
cheat = Player.objects.create(username="cheat", name="Rude Word")
print(play_out(Daily.objects.get(game="spider2"), by_script("spider2", 9000), cheat).key)
"""


def test_a_player_reports_and_a_moderator_watches_hides_and_thinks_again(site, visit):
    key = site.python(SET_UP).strip()
    player = visit(site, f"/da/runs/{key}/", size=PHONE)
    player.press("Anmeld")
    player.page.get_by_label("Noget at tilføje?").fill("alt for jævnt")
    check_with_axe(player.page, "dialog[open], .moderation")
    player.press("Send anmeldelse")
    expect(player.page.get_by_text("En moderator ser på det")).to_be_visible()

    def is_on_show():
        return player.page.request.get(player.page.url).status != 404

    moderator = visit(site, "/admin/games/queuedrun/")
    page = moderator.page
    page.locator("[name=username]").fill("umpire")
    page.locator("[name=password]").fill("long and odd")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Rude Word").click()
    expect(page.get_by_text("alt for jævnt")).to_be_visible()
    expect(page.get_by_role("img", name="The wait before each step")).to_be_visible()
    check_with_axe(page, "dialog[open], .moderation")

    run_page = page.url
    page.get_by_role("link", name="Watch the replay").click()
    moderator.press("Watch, and be unranked")
    moderator.wait_for_cards()
    page.goto(run_page)
    assert is_on_show()
    page.get_by_role("form", name="Run").get_by_label("Reason").fill("A script")
    page.keyboard.press("Enter")  # which must not submit "restore"
    moderator.press("Hide")
    expect(page.get_by_text("Unranked: hidden")).to_be_visible()
    assert not is_on_show()
    moderator.press("Undo")
    expect(page.get_by_text("Undone", exact=True)).to_be_visible()
    assert is_on_show()

from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import deciding_line

NAME = "<i>Øl</i> & kort"


def test_guests_start_a_league_join_it_compete_and_part(site, visit, new_bot):
    owner = visit(site, "/leagues/", permissions=["clipboard-read", "clipboard-write"])
    owner.page.get_by_label("The league’s name").fill(NAME)
    owner.page.keyboard.press("Enter")
    expect(owner.page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(owner.page.locator(".leaderboard.live")).to_be_visible()
    owner.press("Share the link")
    expect(owner.page.get_by_text("The link is copied.")).to_be_visible()
    link = owner.page.evaluate("navigator.clipboard.readText()").split()[-1]

    friend = visit(site, link.removeprefix(site.url), size=PHONE, locale="da-DK")
    friend.press("Vær med i ligaen")
    expect(friend.page.locator(".members li")).to_have_count(2)

    rival = new_bot(site)
    rival.http.post(f"invitations/{link.split('/')[-2]}").raise_for_status()
    rival.start("penguin").play(deciding_line("penguin"))
    name = rival.http.get("me").json()["name"]
    for part in ("#results", "#week"):
        expect(owner.page.locator(f"{part} tbody")).to_contain_text(name)

    owner.page.reload()
    expect(owner.page.locator(".leaderboard.live")).to_be_visible()
    check_with_axe(owner.page)
    for answer in ("Cancel", "Yes"):
        owner.press(f"Remove {name}")
        owner.press(answer)
    expect(owner.page.locator(".members li")).to_have_count(2)
    assert rival.http.get("leagues").json() == []

    expect(owner.page.locator(".leaderboard.live")).to_be_visible()
    owner.press("Leave the league")
    owner.press("Yes")
    owner.page.wait_for_url("**/leagues/")
    friend.page.reload()
    expect(friend.page.get_by_role("button", name="Forny linket")).to_be_visible()

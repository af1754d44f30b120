from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import deciding_line

NAME = "<i>Øl</i> & kort"


def test_guests_start_a_club_play_a_season_get_a_place_back_and_part(site, visit, new_bot):
    owner = visit(site, "/leagues/", permissions=["clipboard-read", "clipboard-write"])

    def follow(name):
        owner.page.get_by_role("link", name=name).click()

    def shared_link():
        owner.press("Share the link")
        expect(owner.page.get_by_text("The link is copied.")).to_be_visible()
        return owner.page.evaluate("navigator.clipboard.readText()").split()[-1]

    owner.page.get_by_label("The club’s name").fill(NAME)
    owner.page.get_by_label("Your name in the club").fill("Ann")
    owner.page.keyboard.press("Enter")
    expect(owner.page.get_by_role("heading", level=1)).to_have_text(NAME)
    follow("Start a season")
    owner.press("Start the season")
    expect(owner.page.locator(".leaderboard.live")).to_be_visible()

    rival = new_bot(site)
    invitation = shared_link().split("/")[-2]
    rival.http.post(f"invitations/{invitation}", json={"name": "Bo"}).raise_for_status()
    rival.start("penguin").play(deciding_line("penguin"))
    for part in ("#results", "#table"):
        expect(owner.page.locator(f"{part} tbody")).to_contain_text("Bo")
    check_with_axe(owner.page)

    follow("2 members")
    follow("Bo")
    owner.press("Give their place back")
    expect(owner.page.get_by_label("Link to their place")).to_be_visible()
    owner.page.wait_for_load_state()
    phone = visit(site, shared_link().removeprefix(site.url), size=PHONE, locale="da-DK")
    phone.press("Få min plads tilbage")
    expect(phone.page.locator("#table .me")).to_contain_text("Bo")
    assert rival.http.get("leagues").json() == []

    follow("Members")
    follow("Ann")
    owner.page.wait_for_load_state()
    for answer in ("Cancel", "Yes"):
        owner.press("Leave the club")
        owner.press(answer)
    owner.page.wait_for_url("**/leagues/")
    phone.page.reload()
    expect(phone.page.get_by_role("link", name="Planlæg en turnering")).to_be_visible()

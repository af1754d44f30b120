import re

from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE, PHONE_SIDEWAYS
from tests.support.positions import dealt
from tests.support.rooms import GAME, LINE

# The countdown may be over before a test on a busy machine looks.
NOTE_HEADLINES = """() => {
  const headline = document.querySelector("#headline");
  window.headlines = [];
  const note = () => headlines.push(headline.textContent);
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(note).observe(headline, changes);
}"""


def test_three_players_race_and_a_late_arrival_is_in_the_rematch(site, visit):
    site.python("from tests.support.rooms import stock_site; stock_site(races=2)")
    calm = {"reduced_motion": "reduce"}
    host = visit(site, "/races/", permissions=["clipboard-read", "clipboard-write"], **calm)
    host.press("Golf")
    host.press("Invite a friend")
    expect(host.page.locator("#actions .copy p")).to_have_text("The link is copied.")
    path = host.page.evaluate("navigator.clipboard.readText()").removeprefix(site.url)

    second, quitter = (visit(site, path, size=size, **calm) for size in (PHONE, PHONE_SIDEWAYS))
    second.press("Join")
    second.press("Change name")
    second.page.locator("#new-name").fill("Rapid Åsa")
    second.press("Save")
    second.double_tap("I am ready")
    quitter.press("Join")
    players = host.page.locator("#players li")
    expect(players).to_have_count(3)
    expect(players.nth(1)).to_have_text("Rapid Åsa ready")

    second.page.evaluate(NOTE_HEADLINES)
    host.press("Start the race")
    second.wait_until("headlines.includes('Get ready!')")
    for player in (host, second, quitter):
        player.wait_for_cards()
    assert host.piles() == second.piles() == quitter.piles()
    expect(host.page.get_by_role("button", name="Hint")).to_have_count(0)
    [(deck,)] = site.sql("SELECT deck FROM games_race JOIN games_deal d ON d.id = deal_id")
    opening = dealt(GAME, deck)

    position = second.make_moves(opening, LINE[:8])
    bar = host.page.locator("#rivals li", has_text="Rapid Åsa")
    expect(bar).to_have_text(re.compile(r" [1-9]\d%"))
    piles = second.piles()
    second.page.reload()
    second.wait_for_cards()
    assert second.piles() == piles
    expect(second.page.locator("#board .focused")).to_have_count(0)

    quitter.press("Menu")
    quitter.press("Give up")
    quitter.press("Give up")
    expect(quitter.page.locator("#headline")).to_have_text("You gave up this race")
    quitter.press("Leave the room")
    quitter.page.wait_for_url("**/races/")
    quitter.context.clear_cookies()
    late = quitter
    late.page.goto(site.url + path)
    late.press("Join")
    expect(late.page.locator("#next-step")).to_have_text("You are in the next one.")

    host.hurry(opening, LINE)
    expect(host.page.locator("#headline")).to_have_text("You won the race!")
    expect(late.page.get_by_role("link", name="Replay")).to_have_count(0)
    position = second.hurry(position, LINE[8:-1])
    host.press("Call time")
    expect(second.page.locator("#race-note")).to_contain_text("Last call")
    second.make_moves(position, LINE[-1:])
    expect(second.page.locator("#headline")).to_have_text("You finished number 2 of 3")
    time = re.compile(r"\d:\d\d\.\d\d")
    expect(late.page.locator("#racers .outcome")).to_have_text([time, time, "Gave up"])
    replay = late.page.get_by_role("link", name="Replay: Rapid Åsa").get_attribute("href")
    assert late.context.request.get(site.url + replay).ok

    check_with_axe(second.page)

    host.press("Rematch")
    for player in (host, late):
        player.wait_for_cards()
    assert host.piles() == late.piles() != piles
    expect(late.page.locator("#rivals li")).to_have_count(3)

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.legibility import illegible, set_text_size
from tests.support.browser.visitor import PHONE, SMALL_PHONE
from tests.support.duels import GAME, LINE
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for
from tests.support.processes.site import Site

CALM = {"reduced_motion": "reduce", "size": PHONE}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), KABALE_GAMES=GAME) as site:
        site.python("from tests.support.duels import stock_up; stock_up(9, bots={1500: 3_000_000})")
        yield site.add_service("service", "hints").start_web()


def opening_of(player):
    key = player.page.url.split("/")[-2]
    [(deck,)] = player.site.sql(
        f"SELECT deck FROM games_duel JOIN games_deal d ON d.id = deal_id WHERE key = '{key}'"
    )
    return dealt(GAME, deck)


def give_up(player):
    for button in ("Menu", "Give up", "Give up"):
        player.press(button)


def test_one_tap_gives_a_lone_guest_a_bot_and_the_duel_survives_a_reload_a_tab_and_an_outage(
    site, visit
):
    player = visit(site, "/", **CALM)
    player.page.locator("#to-duel").tap()
    player.wait_for_cards()
    bar = player.page.locator("#rivals li").last
    expect(bar).to_have_text("Bot 1 30%")
    assert bar.bounding_box()["y"] < player.page.locator("#board").bounding_box()["y"]
    position = player.make_moves(opening_of(player), LINE[:8])
    piles, first_tab = player.piles(), player.page
    first_tab.reload()
    player.wait_for_cards()
    assert player.piles() == piles

    player.open(f"/{GAME}/duel/")
    player.double_tap("Find a rival")
    player.wait_for_cards()
    assert (player.page.url, player.piles()) == (first_tab.url, piles)
    position = player.hurry(position, LINE[8:-1])
    player.steps()
    player.context.set_offline(True)
    player.make_move(position, LINE[-1])
    player.context.set_offline(False)

    page = player.page
    expect(page.locator("#outcome")).to_have_text("You won the duel!")
    expect(page.locator("#rating-change")).to_have_text("Rating 1630? (Provisional) +130")
    expect(page.locator("#duellists .rival")).to_contain_text("Computer player · 1500")
    expect(page.locator("#duellists b")).to_have_text([re.compile(r"\d:\d\d\.\d\d"), "50:00.00"])
    expect(page.locator("#verdict")).not_to_be_empty()
    expect(page.locator("#summary")).to_be_focused()
    expect(first_tab.locator("#outcome")).to_have_text("You won the duel!")
    check_with_axe(page)

    player.press("Again")
    player.wait_for_cards()
    assert page.url != first_tab.url
    player.context.set_offline(True)
    give_up(player)
    expect(page.locator("#meeting")).to_be_visible()
    player.context.set_offline(False)
    expect(page.locator("#outcome")).to_have_text("You lost the duel")

    page.goto(page.url.replace("/duels/", "/sv/duels/"))
    page.set_viewport_size(dict(zip(["width", "height"], SMALL_PHONE, strict=True)))
    set_text_size(page, 200)
    assert illegible(page) == []


def test_a_player_who_is_beaten_is_told_and_can_finish(site, visit):
    fast, slow = (visit(site, f"/{GAME}/duel/?now", **CALM) for _ in range(2))
    # The address alone starts nothing, since any site can link to it.
    for player in (fast, slow):
        expect(player.page.get_by_role("button", name="Find a rival")).to_be_enabled()
    # The first one's ticket is kept waiting, so that a busy machine cannot give them a bot.
    site.sql(
        "CREATE TRIGGER waits AFTER INSERT ON games_ticket"
        " BEGIN UPDATE games_ticket SET asked_at = '2999-01-01'; END"
    )
    for leave in (lambda: fast.press("Cancel"), fast.page.reload):
        fast.press("Find a rival")
        wait_for(lambda: site.sql("SELECT 1 FROM games_ticket"), "a ticket")
        fast.page.wait_for_timeout(600)  # any sooner would be a double tap
        leave()
        fast.page.wait_for_timeout(600)
        wait_for(lambda: not site.sql("SELECT 1 FROM games_ticket"), "its withdrawal")
    for player in (fast, slow):
        player.press("Find a rival")
    for player in (fast, slow):
        player.wait_for_cards()
    site.sql("DROP TRIGGER waits")
    assert fast.page.url == slow.page.url

    opening = opening_of(fast)
    position = slow.hurry(opening, LINE[:-3])
    expect(fast.page.locator("#rivals li").last).to_have_text(re.compile(r"Live: .+ [89]\d%"))
    fast.hurry(opening, LINE)
    expect(fast.page.locator("#duellists .rival b")).to_have_text("Playing")
    expect(slow.page.locator("#duel-note")).to_have_text("Lost")
    slow.make_moves(position, LINE[-3:])
    expect(slow.page.locator("#outcome")).to_have_text("You lost the duel")
    expect(fast.page.locator("#duellists .rival b")).to_have_text(re.compile(r"\d:\d\d\.\d\d"))
    fast.page.get_by_role("link", name="Rival’s replay").tap()
    fast.wait_for_cards()


def test_a_duel_that_was_made_while_its_answers_were_lost_is_opened_despite_cancel(site, visit):
    player = visit(site, f"/{GAME}/duel/", **CALM)
    player.page.route("**/api/v1/duels", lambda route: (route.fetch(), route.abort()))
    player.press("Find a rival")
    expect(player.page.locator("#next-step")).to_have_text("Connecting to the server…")
    player.press("Cancel")
    player.wait_for_cards()


def test_the_host_of_a_race_room_seats_a_bot_and_races_it(site, visit):
    host = visit(site, "/races/", **CALM)
    host.press("Golf")
    host.page.get_by_label("The bot and its rating").select_option("1")
    host.press("Seat a bot")
    expect(host.page.locator("#players li").last).to_have_text("Bot 1 computer")
    host.press("Start the race")
    expect(host.page.locator("#rivals li").last).to_have_text("Bot 1 30%")
    host.wait_for_cards()
    give_up(host)
    first = host.page.locator("#racers li").first
    expect(first.locator(".who")).to_have_text("Bot 1 computer")
    expect(first.get_by_role("link")).to_have_count(0)
    host.press("Remove the bot")
    expect(host.page.locator("#players li")).to_have_count(1)

"""Lessons, courses, their offers and the easy first deals, as a newcomer meets them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.learner import Learner
from tests.support.browser.legibility import illegible, set_text_size
from tests.support.browser.visitor import BLANK, PHONE, on_screen
from tests.support.deals import FREE


@pytest.fixture
def arrive(site, visit):
    return lambda path, **options: visit(site, path, reduced_motion="reduce", **options)


def stock_deals(player, game):
    """One deal of each grade, and a browser whose every choice by chance is the hardest."""
    deals = [
        {"id": 900 + grade, "game": game, "deck": FREE[game][0], "grade": grade, "par": 99}
        for grade in range(5, 0, -1)
    ]
    player.store(f"deals.{game}", {"fresh": deals, "used": [], "usedIds": []})
    player.context.add_init_script("Math.random = () => 0.999")


def test_a_newcomer_goes_from_the_tile_through_the_lesson_to_an_easy_deal(site, arrive):
    player = arrive("/", size=PHONE)
    page, offer = player.page, player.page.get_by_role("link", name="New to Penguin?")
    stock_deals(player, "penguin")
    player.store("grade", 5)
    offer.tap()
    learner = Learner(player)
    expect(learner.words).to_contain_text("Tap 3♥")
    expect(page.locator("#clock")).to_be_hidden()
    check_with_axe(page)

    position = learner.position
    player.make_move(position, "t1-c1")
    expect(page.locator("#notice")).to_contain_text("That is allowed")
    assert player.piles() == on_screen(position)
    player.make_move(position, "t2-c1")
    expect(page.locator("#notice")).to_contain_text("Hint: 3♥ to the foundation")
    learner.do_step()
    page.reload()
    expect(page.locator("#step-count")).to_have_text("2/9")

    Learner(player).finish()
    check_with_axe(page)
    page.locator("#finished").get_by_role("checkbox").check()
    page.locator("#finished").get_by_role("link", name="Play an easy deal").tap()
    expect(page.locator("#deal-facts")).to_contain_text("Very easy")
    assert player.stored("preferences") == {"coach": True}
    expect(offer).to_be_hidden()
    for path in ("/penguin/daily/", "/"):
        page.goto(site.url + path)
        expect(offer).to_be_hidden()
    expect(page.get_by_role("link", name="New to Australian Patience?")).to_be_visible()


def test_a_lesson_can_be_taken_by_keyboard_and_its_words_follow(arrive):
    player = arrive("/da/learn/australian/")
    learner, press = Learner(player), player.page.keyboard.press
    expect(learner.words).to_contain_text("Klik på J♥")
    press("ArrowRight")
    expect(learner.words).to_contain_text("Gå til J♥ med piletasterne")
    expect(learner.words.get_by_role("img", name="hjerter knægt").first).to_be_visible()
    build, lift = "1 Space 2 Space", "1 ArrowUp Enter"
    for keys in ["3 Enter", build, lift, "1 Enter", "d", "1 Enter z"]:
        if keys == "d":
            press("d")
            player.page.get_by_role("button", name="affaldsbunken").focus()
            keys = "Enter"
        for key in keys.split():
            press(key)
        expect(player.page.get_by_role("button", name="Fortsæt")).to_be_focused()
        press("Enter")
    expect(player.page.locator("#step-count")).to_have_text("7/7")
    expect(player.page.locator("#board :focus")).to_be_attached()


def test_a_course_shows_what_the_tempting_move_leads_to(arrive):
    player = arrive(BLANK, size=PHONE)
    set_text_size(player.page, 200)
    player.store("lessons", {"australian/strategy": {"step": 3}})
    player.page.goto(f"{player.site.url}/learn/australian/strategy/")
    learner = Learner(player)
    player.make_move(learner.position, "t1-t3x4")
    expect(player.page.locator("#notice")).to_contain_text("That does no harm")
    player.make_move(learner.position, learner.step["best"])
    player.press("What is the trap?")
    expect(learner.words).to_contain_text("The trap: J♥ onto Q♥.")
    assert illegible(player.page) == []
    learner.go_on()

    player.make_move(learner.position, learner.step["tempting"])
    expect(learner.words).to_contain_text("That loses the game.")
    expect(player.page.locator("#board [data-card=KS][data-pile=w]")).to_be_attached()
    player.press("Try once more")
    assert player.piles() == on_screen(learner.position)
    player.make_move(learner.position, learner.step["best"])
    expect(learner.caption).to_have_attribute("data-tone", "right")
    player.page.get_by_role("link", name="All lessons").tap()
    course = player.page.get_by_role("link", name="Australian Patience: Strategy course")
    expect(course.get_by_role("img", name="Done")).to_be_visible()
    check_with_axe(player.page)


@pytest.mark.parametrize(
    ("played", "won", "chosen", "grade", "is_offered"),
    [
        (0, 0, 0, "Very easy", True),
        (0, 0, 4, "Hard", True),
        (5, 0, 0, "Very easy", True),
        (1, 1, 0, "Very easy", False),
        (3, 1, 0, "Very hard", False),
    ],
)
def test_the_first_deals_are_easy_unless_a_difficulty_is_chosen(
    site, arrive, played, won, chosen, grade, is_offered
):
    player = arrive(BLANK)
    stock_deals(player, "golf")
    player.store("grade", chosen)
    player.store("statistics", {"player": "", "tallies": {"golf": {"played": played, "won": won}}})
    player.page.goto(f"{site.url}/golf/")
    expect(player.page.locator("#deal-facts")).to_have_text(f"{grade}, par 99")
    expect(player.page.get_by_role("link", name="New to Golf?")).to_be_visible(visible=is_offered)


def test_an_easy_deal_keeps_a_begun_game_and_a_declined_offer_stays_away(site, arrive):
    player = arrive("/golf/")
    player.wait_for_cards()
    player.tap(player.slot_box("s"))
    player.press("No, thanks")
    stock_deals(player, "golf")
    player.page.goto(f"{site.url}/golf/?easy")
    expect(player.page.locator("#deal-facts")).to_contain_text("Very easy")
    assert player.stored("game.golf")["line"] == ["s-w"]
    expect(player.page.get_by_role("link", name="New to Golf?")).to_be_hidden()
